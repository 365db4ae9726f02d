"""Pairs in and across other languages, for the Compare page.

Each has a title, and then text A, text B and the choice of their languages.
"""

EXAMPLES = {
    "German and its translation": (
        "Die Feuerwehr hat gestern das Krankenhaus am Bahnhof geräumt.",
        "The fire brigade evacuated the hospital near the station yesterday.",
        "de,en",
    ),
    "Spanish: a translation with two errors": (
        "El museo no abre los lunes y la entrada cuesta 12,50 euros.",
        "The museum opens on Mondays and admission costs 15.20 euros.",
        "es,en",
    ),
    "French: a negation": (
        "Le train de nuit s'arrête à Lyon.",
        "Le train de nuit ne fait pas d'arrêt à Lyon.",
        "fr",
    ),
    "Italian against Dutch": (
        "Mia sorella ha comprato una bicicletta rossa al mercato.",
        "Mijn zus heeft op de markt een rode fiets gekocht.",
        "it,nl",
    ),
}
