"""The characters that say yes, no and how good in every language. The usual one is first."""

TICKS = "✓✔✅☑🗸🗹"
CROSSES = "✗✘❌✖❎☒🗴🗵"
FILLED_STARS = "★⭐🌟"
EMPTY_STARS = "☆✩"
