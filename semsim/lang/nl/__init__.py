"""Dutch."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.numbers import Numerals
from semsim.lang.common.parser import spacy_model


class Dutch(UniversalLanguage):
    name, code, title = "nl-1", "nl", "Dutch"
    parser = spacy_model(
        "nl_core_news_md",
        37_173_374,
        "9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7",
        "695d61776a58aedf2515deee0205382e084272e37d62cc42b283ac3765ca3585",
    )
    numerals = Numerals(
        decimal_marks=",",
        scales={
            1e3: "duizend",
            1e6: "miljoen mln",
            1e9: "miljard mld",
            1e12: "biljoen",
            12: "dozijn",
        },
        loose={
            0.5: "half halve helft",
            1.5: "anderhalf anderhalve",
            2: "beide allebei tweemaal dubbel",
            12: "dozijn",
        },
        months="januari februari maart april mei juni juli augustus september oktober november "
        "december",
        weekdays="maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
        afternoon="middags avonds",
        units={
            "m": "meter",
            "km": "kilometer",
            "mile": "mijl",
            "foot": "voet",
            "inch": "inch",
            "g": "gram",
            "kg": "kilo kilogram",
            "lb": "pond",
            "minute": "minuut minuten",
            "hour": "uur uren",
            "day": "dag dagen",
            "week": "week weken",
            "month": "maand maanden",
            "year": "jaar jaren",
            "$": "dollar",
        },
    )
    negators = Negators(
        words="niet geen nooit niets niks niemand nergens noch zonder geenszins evenmin",
        idioms=r"niet (alleen|enkel|slechts)|of niet|al dan niet|zonder (twijfel|meer)",
        implicit=r"(on(?!s$|ze$|der|t[^e]|geveer|line)|mis(?!schien)|niet|in(?=[aceo])|"
        r"il(?=le)).+|.+(loos|loze|vrij|vrije)|nauwelijks|zelden|weinig|pas|slechts|alleen|"
        r"behalve|tenzij|nee|(ontbr|gebrek|verbied|verbod|weiger|ontken|vermijd|voorkom|stop).*",
    )
