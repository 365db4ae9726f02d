"""Italian."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.numbers import Numerals
from semsim.lang.common.parser import spacy_model


class Italian(UniversalLanguage):
    name, code, title = "it-1", "it", "Italian"
    parser = spacy_model(
        "it_core_news_md",
        36_631_476,
        "a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe",
        "d9866267b88ca75d34608d92304205116c42ac2421ff0edd7dd17215f2fc3892",
    )
    fused = "(a|da|de|ne|su)(l|ll[oae']|i|gli)"
    numerals = Numerals(
        decimal_marks=",",
        scales={
            1e3: "mila",
            1e6: "milione milioni mln",
            1e9: "miliardo miliardi mld",
            12: "dozzina dozzine",
        },
        loose={
            0.5: "mezzo mezza metà",
            1: "una",
            2: "entrambi entrambe doppio paio secondo seconda",
            6: "sei",
            12: "dozzina",
            20: "venti",
            100: "cento",
        },
        months="gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre "
        "novembre dicembre",
        weekdays="lunedì martedì mercoledì giovedì venerdì sabato domenica",
        afternoon="pomeriggio sera",
        units={
            "m": "metro metri",
            "km": "chilometro chilometri",
            "mile": "miglio miglia",
            "foot": "piede piedi",
            "inch": "pollice pollici",
            "g": "grammi",
            "kg": "chilo chili chilogrammi",
            "lb": "libbra libbre",
            "minute": "minuto minuti",
            "hour": "ora ore",
            "day": "giorno giorni",
            "week": "settimana settimane",
            "month": "mese mesi",
            "year": "anno anni",
            "$": "dollaro dollari",
        },
    )
    negators = Negators(
        words="non niente nulla nessun nessun' nessuno nessuna né neanche nemmeno neppure senza",
        idioms=r"non (\w+ )?(solo|soltanto|appena)|(finché|a meno che|fino a quando|"
        r"fino a che) ([\w']+ ){0,3}non|senza dubbio",
        implicit=r"(in(?!ter|form|clu|dic[ah]|dustr|vest|izi|gl|sie|oltre)|im(?=p[^o]|pos|m)|"
        r"il(?=l)|ir(?=r)|dis|scon).+|mai|no|appena|poc[oah].?|solo|salvo|tranne|priv[oaie]|falso|"
        r"(manc|viet|proib|nega|rifiut|evit|imped|fall|smett|ignor|assen).*",
        agree=True,
    )
