"""How Spanish writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",.",  # much of Latin America writes a point
    scales="12: docena|s; 1e3: mil k; 1e6: millón millon|es; 1e9: millardo|s; 1e12: billón "
    "billones",
    numbers="0.5: medio media mitad; 2: ambos ambas doble par; 21: veintiún veintiun; "
    "22: veintidos; 23: veintitres; 26: veintiseis",
    fractions="3: tercio|s tercera_parte terceras_partes; 4: cuarto|s cuarta_parte "
    "cuartas_partes; 5: quinto|s quinta_parte; 10: décimo|s décima_parte",
    articles="un|a",
    loose="uno medio media ambos ambas doble par primer cuarto ciento",
    units="times: veces; %: por_ciento; mm: milímetro|s; cm: centímetro|s; m: metro|s; "
    "km: kilómetro|s; inch: pulgada|s; ft: pie|s; mile: milla|s; m²: metros_cuadrados; "
    "km²: kilómetros_cuadrados; hectare: hectárea|s; mcg: microgramo|s; mg: miligramo|s; "
    "g: gramo|s; kg: kilo|s kilogramo|s; ton: tonelada|s; oz: onza|s; pound: libra|s; "
    "ml: mililitro|s; l: litro|s; sec: segundo|s; min: minuto|s; h: hora|s; day: día|s; "
    "week: semana|s; month: mes|es; year: año|s; decade: década|s; century: siglo|s; "
    "km/h: kilómetros_por_hora; mph: millas_por_hora; °: grado|s; °c: centígrados; $: dólar|es; "
    "cent: céntimo|s centavo|s; yen: yenes; yuan: yuanes; chf: franco|s",
    months="enero ene; febrero feb; marzo; abril abr; mayo; junio jun; julio jul; agosto ago; "
    "septiembre setiembre sep sept; octubre oct; noviembre nov; diciembre dic",
    weekdays="lunes; martes; miércoles; jueves; viernes; sábado|s; domingo|s",
    ordinal_endings="º ª er",
    plural_ending="s",
    and_="y con",
    and_a_half="y_medio y_media",
    of="de del",
    about="unos unas casi aproximadamente alrededor_de cerca_de",
    limits="""lower: al_menos por_lo_menos como_mínimo mínimo_de no_menos_de; above: más_de;
        upper: como_máximo máximo_de hasta no_más_de; below: menos_de""",
    minus="menos",
    not_minus="al_menos lo_menos o_menos cuando_menos",
    below_zero="bajo_cero",
    from_="de del desde",
    to="a al hasta a_las a_la hasta_el hasta_las",
    between="entre",
    versioned="versión sección capítulo artículo figura tabla",
    year_quarter="trimestre",
    at="la las",
    o_clock="h hora|s en_punto",
    named_hours="0: medianoche; 12: mediodía",
    named_minutes="15: cuarto un_cuarto; 30: media",
    before_hour="-1: para_la|s",
    after_hour="1: y con; -1: menos",
    day_parts="0: am a.m de_la_mañana de_la_madrugada; 11: del_mediodía; 12: pm p.m de_la_tarde; "
    "18: de_la_noche",
)
