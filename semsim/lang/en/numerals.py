"""How English writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=".",
    scales="12: dozen|s; 1e2: hundred|s; 1e3: thousand|s k; 1e6: million|s mn mln; 1e9: billion|s "
    "bn; 1e12: trillion|s tn",
    numbers="0: nil; 0.5: half; 1: once single; 2: twice both couple pair double; 3: thrice "
    "triple; 20: twenties; 30: thirties; 40: forties; 50: fifties; 60: sixties; 70: seventies; "
    "80: eighties; 90: nineties",
    fractions="2: half halves; 3: third|s; 4: quarter|s fourth|s; 5: fifth|s; 6: sixth|s; "
    "7: seventh|s; 8: eighth|s; 9: ninth|s; 10: tenth|s",
    articles="a an",
    loose="one ones once single both couple pair double triple",
    units="times: times once twice thrice; %: percent pct per_cent; mm: millimetre|s "
    "millimeter|s; cm: centimetre|s centimeter|s; m: metre|s meter|s; km: kilometre|s kilometer|s "
    "kms; inch: inch|es; ft: ft foot feet; yd: yd|s yard|s; mile: mi mile|s; m²: square_metre|s "
    "square_meter|s sq_m sqm; km²: square_kilometre|s square_kilometer|s square_km sq_km; "
    "ft²: square_feet square_foot sq_ft; mile²: square_mile|s sq_mi; hectare: hectare|s; "
    "acre: acre|s; mcg: microgram|s; mg: milligram|s; g: gram|s gramme|s; kg: kilo|s kilogram|s "
    "kgs; ton: ton|s tonne|s; oz: ounce|s; lb: lbs; pound: pound|s; ml: millilitre|s "
    "milliliter|s; l: litre|s liter|s; tsp: tsp teaspoon|s; tbsp: tbsp tablespoon|s; cup: cup|s; "
    "pint: pint|s; gallon: gallon|s; ms: millisecond|s; sec: secs second|s; min: mins minute|s; "
    "h: hr|s hour|s; day: day|s; week: week|s; fortnight: fortnight|s; month: month|s; year: yr|s "
    "year|s; decade: decade|s; century: century centuries; mph: miles_per_hour miles_an_hour; "
    "km/h: kph km_per_hour km_an_hour kilometres_per_hour kilometres_an_hour kilometers_per_hour "
    "kilometers_an_hour; °: degree|s; °c: centigrade degrees_c; °f: degrees_f; $: dollar|s "
    "us_dollar|s buck|s; cent: cent|s ¢; £: quid pounds_sterling; pence: pence; yuan: renminbi; "
    "mW: milliwatt|s; V: volt|s; mV: millivolt|s; kV: kilovolt|s; mA: milliamp|s milliampere|s; "
    "Hz: hertz; kHz: kilohertz; MHz: megahertz; GHz: gigahertz; kJ: kilojoule|s; Mb: megabit|s; "
    "Gb: gigabit|s; Mbps: megabits_per_second; Gbps: gigabits_per_second; "
    "₹: rupee|s; chf: swiss_franc|s franc|s",
    months="january jan; february feb; march mar; april apr; may; june jun; july jul; august aug; "
    "september sep sept; october oct; november nov; december dec",
    weekdays="monday|s; tuesday|s; wednesday|s; thursday|s; friday|s; saturday|s; sunday|s",
    ordinal_endings="st nd rd th",
    decade_endings="s 's",
    suffixes="fold",
    zeros="oh o",
    repeats="2: double; 3: triple",
    plural_ending="s",
    small_change="pence: p",
    and_="and",
    and_a_half="and_a_half and_one_half",
    of="of the",
    about="about around roughly approximately nearly almost some circa ~ ≈",
    limits="""lower: at_least no_less_than not_less_than no_fewer_than not_fewer_than minimum_of
        no_younger_than not_younger_than upwards_of ≥ >=;
        above: more_than greater_than older_than over over_age over_the_age_of above in_excess_of
        exceed|s|ed|ing >;
        upper: at_most up_to no_more_than not_more_than no_greater_than not_greater_than
        no_older_than not_older_than maximum_of not_exceeding not_to_exceed not_in_excess_of ≤ <=;
        below: less_than fewer_than younger_than under under_age under_the_age_of below <""",
    limits_after="""lower: or_more or_over or_above or_higher or_older or_longer and_over and_above
        and_older and_up; upper: or_less or_fewer or_under or_below or_lower or_younger and_under
        and_below and_younger""",
    minus="minus negative",
    not_minus="or_minus tested_negative",
    below_zero="below_zero",
    from_="from",
    to="to through until till",
    between="between",
    versioned="version|s release|s section|s chapter|s clause|s article|s figure|s table|s",
    year_quarter="quarter",
    is_month_first=True,
    not_months="march may august",
    at="at by until till is it's was around about for before after",
    o_clock="o'clock oclock",
    named_hours="0: midnight; 12: noon midday",
    named_minutes="15: quarter a_quarter; 30: half",
    before_hour="1: past after; -1: to till before",
    hour_offsets="30: half",
    day_parts="0: am a.m|. a_m in_the_morning; 12: pm p.m|. p_m noon in_the_afternoon "
    "in_the_evening; 18: at_night midnight",
)
