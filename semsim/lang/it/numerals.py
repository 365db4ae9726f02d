"""How Italian writes numbers, units, dates and times."""

from semsim.lang.common.quantities.numerals import Numerals

NUMERALS = Numerals(
    decimal_marks=",",
    scales="12: dozzina dozzine; 1e3: mila k; 1e6: milione milioni mln; 1e9: miliardo miliardi "
    "mld; 1e12: bilione bilioni",
    numbers="0.5: mezz|o|a metà; 2: entrambi entrambe doppio paio; 10: decina; 100: centinaio; "
    "1000: migliaio",
    fractions="3: terzo terzi; 4: quarto quarti; 5: quinto quinti; 10: decimo decimi",
    articles="un|a|o un'",
    loose="mezzo mezza metà entrambi entrambe doppio paio sei venti decina cento centinaio "
    "migliaio",
    units="times: volte; %: per_cento percento; mm: millimetro millimetri; cm: centimetro "
    "centimetri; m: metro metri; km: chilometro chilometri; inch: pollice pollici; ft: piede "
    "piedi; mile: miglio miglia; m²: metri_quadrati metri_quadri mq; km²: chilometri_quadrati; "
    "hectare: ettaro ettari; mcg: microgrammi; mg: milligrammo milligrammi; g: grammo grammi; "
    "kg: chilo chili chilogrammo chilogrammi; ton: tonnellata tonnellate; lb: libbra libbre; "
    "ml: millilitri; l: litro litri; sec: secondo secondi; min: minuto minuti; h: ora ore 'ora; "
    "day: giorno giorni; week: settimana settimane; month: mese mesi; year: anno anni 'anni; "
    "decade: decennio decenni; century: secolo secoli; km/h: chilometri_orari chilometri_all'ora; "
    "°: grado gradi; °c: centigradi; $: dollaro dollari; £: sterlina sterline; cent: centesimo "
    "centesimi; chf: franchi",
    months="gennaio gen; febbraio feb; marzo; aprile apr; maggio; giugno; luglio; agosto ago; "
    "settembre set; ottobre ott; novembre nov; dicembre dic",
    weekdays="lunedì; martedì; mercoledì; giovedì; venerdì; sabato; domenica",
    ordinal_endings="º ª",
    and_="e",
    and_a_half="e_mezzo e_mezza",
    of="di d' del dei della delle degli",
    about="circa quasi",
    limits="""lower: almeno minimo_di non_meno_di; above: più_di oltre;
        upper: al_massimo massimo_di fino_a non_più_di non_oltre; below: meno_di""",
    minus="meno",
    not_minus="o_meno lo_meno",
    below_zero="sotto_zero sotto_lo_zero sottozero",
    from_="da dal dalle dai",
    to="a al alle ai all' fino_a|l",
    between="tra fra tra_i fra_i",
    versioned="versione sezione capitolo articolo figura tabella",
    year_quarter="trimestre",
    at="le alle dalle ore l' all'",
    o_clock="in_punto",
    named_hours="0: mezzanotte; 12: mezzogiorno",
    named_minutes="15: un_quarto; 30: mezza mezzo; 45: tre_quarti",
    after_hour="1: e; -1: meno",
    day_parts="0: del_mattino di_mattina della_mattina; 12: del_pomeriggio di_pomeriggio di_sera "
    "della_sera; 18: di_notte",
)
