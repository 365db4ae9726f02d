"""How Portuguese writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",",
    scales="12: dúzia|s; 1e3: mil k; 1e6: milhão milhões; 1e9: bilhão bilhões; 1e12: bilião "
    "biliões trilhão trilhões",
    numbers="0.5: meio meia metade; 2: ambos ambas dobro par",
    fractions="3: terço|s; 4: quarto|s; 5: quinto|s; 10: décimo|s",
    articles="um|a",
    loose="meio meia ambos ambas dobro par quarto quarta quinta sexta cento",
    units="times: vezes; %: por_cento; mm: milímetro|s; cm: centímetro|s; m: metro|s; "
    "km: quilómetro|s quilômetro|s; inch: polegada|s; ft: pé|s; mile: milha|s; "
    "m²: metros_quadrados; km²: quilómetros_quadrados quilômetros_quadrados; hectare: hectare|s; "
    "mcg: micrograma|s; mg: miligrama|s; g: grama|s; kg: quilo|s quilograma|s; ton: tonelada|s; "
    "oz: onça|s; pound: libra|s; ml: mililitro|s; l: litro|s; sec: segundo|s; min: minuto|s; "
    "h: hora|s; day: dia|s; week: semana|s; month: mês meses; year: ano|s; decade: década|s; "
    "century: século|s; km/h: quilómetros_por_hora quilômetros_por_hora; °: grau|s; "
    "°c: centígrados; $: dólar|es; cent: cêntimo|s centavo|s; yen: iene|s; brl: real reais; "
    "chf: franco|s",
    months="janeiro jan; fevereiro fev; março; abril abr; maio; junho jun; julho jul; agosto ago; "
    "setembro set; outubro out; novembro nov; dezembro",
    weekdays="segunda_feira segundas_feiras; terça|s terça_feira terças_feiras; quarta_feira "
    "quartas_feiras; quinta_feira quintas_feiras; sexta_feira sextas_feiras; sábado|s; domingo|s",
    ordinal_endings="º ª",
    plural_ending="s",
    and_="e",
    and_a_half="e_meio e_meia",
    of="de do|s da|s",
    about="cerca_de quase aproximadamente uns umas",
    limits="""lower: pelo_menos ao_menos no_mínimo mínimo_de não_menos_de; above: mais_de;
        upper: no_máximo máximo_de até não_mais_de; below: menos_de""",
    minus="menos",
    not_minus="pelo_menos ao_menos ou_menos",
    below_zero="negativo|s abaixo_de_zero",
    from_="de das desde",
    to="a às para até",
    between="entre",
    versioned="versão secção seção capítulo artigo figura tabela",
    year_quarter="trimestre",
    at="à às as das pelas são",
    o_clock="h hora|s",
    named_hours="0: meia_noite; 12: meio_dia",
    named_minutes="15: um_quarto; 30: meia",
    before_hour="-1: para_a|s",
    after_hour="1: e; -1: menos",
    day_parts="0: da_manhã da_madrugada; 12: da_tarde; 18: da_noite",
)
