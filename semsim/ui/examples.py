"""Pairs that each show one thing."""

EXAMPLES = {
    "A paraphrase": (
        "A young chef is slicing fresh tomatoes in the kitchen.",
        "A cook cuts vegetables in a restaurant.",
    ),
    "Active and passive": (
        "The committee approved the new budget on Monday.",
        "On Monday the new budget was accepted by the panel.",
    ),
    "A negation": ("The ferry runs on Sundays.", "The ferry doesn't run on Sundays."),
    "Swapped roles": ("The landlord sued the tenant.", "The tenant sued the landlord."),
    "A changed number": ("The bridge is 300 metres long.", "The bridge is 900 metres long."),
    "No words in common": ("Physicians prescribe medication.", "Doctors give out drugs."),
    "Unrelated": ("The lentils need more salt.", "Parliament adjourned until spring."),
    "A word and a sense": ("money", "bank#n#2"),
    "Two long sentences": (
        "After three days of heavy rain, the river that runs through the old town burst its banks "
        "on Tuesday night, flooding dozens of homes and shops and forcing the council to close "
        "both bridges until further notice.",
        "Both bridges were shut by local officials on Tuesday, and many houses and stores were "
        "under water, when the river overflowed in the historic centre following days of storms.",
    ),
}
