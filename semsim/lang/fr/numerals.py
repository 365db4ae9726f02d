"""How French writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",",
    scales="12: douzaine|s; 1e3: mille k; 1e6: million|s; 1e9: milliard|s md|s; 1e12: billion|s",
    numbers="0.5: demi|e moitié; 2: double second|e; 10: dizaine; 15: quinzaine; 20: vingtaine; "
    "30: trentaine; 100: centaine; 1000: millier",
    fractions="2: demi|e|s; 3: tiers; 4: quart|s; 5: cinquième|s; 10: dixième|s",
    articles="un|e",
    loose="demi|e double second|e neuf dizaine quinzaine vingtaine trentaine cent centaine millier",
    units="times: fois; %: pour_cent; mm: millimètre|s; cm: centimètre|s; m: mètre|s; "
    "km: kilomètre|s; inch: pouce|s; ft: pied|s; mile: mile|s; m²: mètres_carrés; "
    "km²: kilomètres_carrés; hectare: hectare|s; mcg: microgramme|s; mg: milligramme|s; "
    "g: gramme|s; kg: kilo|s kilogramme|s; ton: tonne|s; oz: once|s; pound: livre|s; "
    "ml: millilitre|s; l: litre|s; sec: seconde|s; min: minute|s; h: heure|s; day: jour|s; "
    "week: semaine|s; month: mois; year: an|s année|s; decade: décennie|s; century: siècle|s; "
    "km/h: kilomètres_par_heure kilomètres_heure; °: degré|s; mb: mo; gb: go; $: dollar|s; "
    "cent: centime|s; yen: yens; yuan: yuans; chf: franc|s",
    months="janvier janv; février févr; mars; avril avr; mai; juin; juillet juil; août aout; "
    "septembre sept; octobre oct; novembre nov; décembre déc",
    weekdays="lundi|s; mardi|s; mercredi|s; jeudi|s; vendredi|s; samedi|s; dimanche|s",
    ordinal_endings="er re ère e ème",
    roman_endings="e ème",
    plural_ending="s",
    and_="et",
    and_a_half="et_demi|e",
    of="de d' des du",
    about="environ près_de presque quelque",
    limits="""lower: au_moins au_minimum minimum_de pas_moins_de; above: plus_de;
        upper: au_plus au_maximum maximum_de jusqu'à pas_plus_de; below: moins_de""",
    minus="moins",
    not_minus="au_moins du_moins ou_moins",
    below_zero="sous_zéro en_dessous_de_zéro au_dessous_de_zéro",
    from_="de du",
    to="à au jusqu'à jusqu'au",
    between="entre",
    versioned="version section chapitre article figure tableau",
    year_quarter="trimestre",
    at="à vers est dès avant après",
    o_clock="h heure|s",
    named_hours="0: minuit; 12: midi",
    named_minutes="15: quart le_quart un_quart; 30: demi|e",
    after_hour="1: et; -1: moins",
    day_parts="0: du_matin; 12: de_l'après_midi du_soir",
)
