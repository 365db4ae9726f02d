"""Spanish."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.numbers import Numerals
from semsim.lang.common.parser import spacy_model


class Spanish(UniversalLanguage):
    name, code, title = "es-1", "es", "Spanish"
    parser = spacy_model(
        "es_core_news_md",
        36_683_496,
        "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
        "c181a1ec7577f8c0f13b8d443bf847d99709ba6c7a1fcf741c852057ce7039b5",
    )
    fused = "al|del"
    numerals = Numerals(
        decimal_marks=",.",  # much of Latin America writes a point
        scales={
            1e3: "mil",
            1e6: "millón millones",
            1e9: "millardo millardos",
            1e12: "billón billones",
            12: "docena docenas",
        },
        loose={
            0.5: "medio media mitad",
            2: "ambos ambas doble par segundo segunda",
            4: "cuarto",
            12: "docena",
            100: "ciento",
        },
        months="enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre "
        "noviembre diciembre",
        weekdays="lunes martes miércoles jueves viernes sábado domingo",
        afternoon="tarde noche p pm",
        units={
            "m": "metro metros",
            "km": "kilómetro kilómetros",
            "mile": "milla millas",
            "foot": "pie pies",
            "inch": "pulgada pulgadas",
            "g": "gramos",
            "kg": "kilo kilos kilogramos",
            "lb": "libra libras",
            "minute": "minuto minutos",
            "hour": "hora horas",
            "day": "día días",
            "week": "semana semanas",
            "month": "mes meses",
            "year": "año años",
            "$": "dólar dólares",
        },
    )
    negators = Negators(
        words="no nunca jamás nada nadie ningún ninguna ninguno ni tampoco sin",
        idioms=r"no (\w+ ){0,2}(solo|sólo|solamente)|no obstante|sin (embargo|duda)|o no|"
        r"no ?[,.?]|nada más",
        implicit=r"(in(?!ter|form|clu|dic|dustr|vest|ici|gl|sti)|im(?=p[^o]|pos)|il(?=e)|ir(?=r)|"
        r"des(?!de|pués)|anti).+|apenas|poc[oa]s?|solo|sólo|salvo|excepto|libre|falso|(falt|carec|"
        r"prohib|negar|rechaz|evit|imped|fracas|dejar|ignor|ausen).*",
        agree=True,
    )
