"""How Dutch writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",",
    scales="12: dozijn; 1e3: duizend k; 1e6: miljoen mln; 1e9: miljard mld; 1e12: biljoen",
    numbers="0.5: half halve helft; 0.75: driekwart; 1.5: anderhalf anderhalve; 2: beide allebei "
    "dubbel",
    fractions="2: half halve; 3: derde; 4: kwart vierde; 5: vijfde; 10: tiende",
    articles="een",
    loose="half halve beide allebei dubbel",
    units="times: keer maal; %: procent; mm: millimeter; cm: centimeter; m: meter|s; "
    "km: kilometer|s; inch: inch; ft: voet; mile: mijl; m²: vierkante_meter; "
    "km²: vierkante_kilometer; hectare: hectare; mcg: microgram; mg: milligram; g: gram; "
    "kg: kilo|gram; ton: ton; pound: pond; ml: milliliter; l: liter; sec: seconde|n; min: minuut "
    "minuten; quarter-hour: kwartier; h: uur uren; day: dag|en daags|e; week: week weken; "
    "month: maand|en; year: jaar jaren jarig|e; decade: decennium decennia; century: eeuw|en; "
    "km/h: km/u kilometer_per_uur; °: graad graden; $: dollar; cent: cent; chf: frank",
    months="januari jan; februari feb; maart mrt; april apr; mei; juni; juli; augustus aug; "
    "september sep sept; oktober okt; november nov; december dec",
    weekdays="maandag|en; dinsdag|en; woensdag|en; donderdag|en; vrijdag|en; zaterdag|en; "
    "zondag|en",
    ordinal_endings="e de ste",
    suffixes="ënhalf ënhalve enhalf enhalve ëneenhalf eneenhalf maal daags|e jarig|e",
    roman_endings="e",
    and_="en",
    and_a_half="ënhalf ënhalve enhalf enhalve ëneenhalf eneenhalf en_een_half en_een_halve",
    of="van",
    about="ongeveer zo'n circa bijna rond",
    limits="""lower: minstens ten_minste tenminste minimaal niet_minder_dan; above: meer_dan;
        upper: hoogstens ten_hoogste maximaal niet_meer_dan; below: minder_dan""",
    minus="min minus",
    not_minus="plus_minus",
    below_zero="onder_nul",
    from_="van",
    to="tot naar tot_en_met",
    between="tussen",
    versioned="versie paragraaf hoofdstuk artikel figuur tabel",
    year_quarter="kwartaal",
    at="om rond vanaf is voor na",
    o_clock="u uur",
    named_hours="0: middernacht",
    named_minutes="15: kwart",
    before_hour="1: over na; -1: voor",
    hour_offsets="-30: half",
    day_parts="0: 's_ochtends 's_morgens; 12: 's_middags 's_avonds; 18: 's_nachts",
)
