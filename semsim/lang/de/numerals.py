"""How German writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",",
    scales="12: dutzend; 1e3: tausend tsd k; 1e6: million|en mio; 1e9: milliarde|n mrd; "
    "1e12: billion|en",
    numbers="0.25: viertel; 0.5: halb|e|en|er|es hälfte; 0.75: dreiviertel; 1.5: anderthalb; "
    "2: beide|n doppelt",
    fractions="2: halb|e|en|er|es; 3: drittel|n; 4: viertel|n; 5: fünftel; 6: sechstel; "
    "8: achtel; 10: zehntel",
    articles="ein|e|em|en|er|es",
    loose="halb viertel hälfte beide|n doppelt achte|n",
    units="times: mal; %: prozent|ig|ige|igen; mm: millimeter|n; cm: zentimeter|n; m: meter|n; "
    "km: kilometer|n; inch: zoll; ft: fuß; mile: meile|n; m²: quadratmeter|n qm; "
    "km²: quadratkilometer|n; hectare: hektar; mcg: mikrogramm; mg: milligramm; g: gramm; "
    "kg: kilo|gramm; ton: tonne|n; oz: unze|n; pound: pfund; ml: milliliter|n; l: liter|n; "
    "sec: sekunde|n; min: minute|n minütig|e|en|er|es; h: std stunde|n stündig|e|en|er|es; "
    "day: tag|e|en|es tägig|e|en|er|es; week: woche|n wöchig|e|en|er|es; month: monat|e|en|s "
    "monatig|e|en|er|es; year: jahr|e|en|es jährig|e|en|er|es; decade: jahrzehnt|e|en; "
    "century: jahrhundert|e|en|s; km/h: stundenkilometer|n kilometer_pro_stunde "
    "kilometern_pro_stunde; mph: meilen_pro_stunde; °: grad; $: dollar us_dollar; cent: cent; "
    "chf: franken",
    months="januar jänner jan; februar feb; märz; april apr; mai; juni; juli; august aug; "
    "september sep sept; oktober okt; november nov; dezember dez",
    weekdays="montag|s|abend|morgen; dienstag|s|abend|morgen; mittwoch|s|abend|morgen; "
    "donnerstag|s|abend|morgen; freitag|s|abend|morgen; samstag|s|abend|morgen sonnabend|s; "
    "sonntag|s|abend|morgen",
    decade_endings="er|n",
    suffixes="einhalb undeinhalb mal fach|e|en drittel viertel stunde minütig|e|en|er|es "
    "stündig|e|en|er|es tägig|e|en|er|es wöchig|e|en|er|es monatig|e|en|er|es jährig|e|en|er|es",
    and_="und",
    and_a_half="einhalb undeinhalb und_ein_halb|es|er",
    about="etwa rund ungefähr circa ca. knapp fast gut",
    limits="""lower: mindestens wenigstens nicht_weniger_als; above: mehr_als;
        upper: höchstens maximal bis_zu nicht_mehr_als; below: weniger_als""",
    minus="minus",
    below_zero="unter_null",
    from_="von vom",
    to="bis auf zu bis_zu|m",
    between="zwischen",
    versioned="version abschnitt kapitel artikel abbildung tabelle",
    year_quarter="quartal|s",
    at="um gegen ab bis ist",
    o_clock="uhr",
    named_hours="0: mitternacht; 12: mittag",
    named_minutes="15: viertel",
    before_hour="1: nach; -1: vor",
    hour_offsets="-30: halb; -15: dreiviertel drei_viertel",
    day_parts="0: morgens früh vormittags am_morgen am_vormittag; 11: mittags; 12: nachmittags "
    "abends am_nachmittag am_abend; 18: nachts",
)
