"""Numbers in sentences."""


def counted(number: int, singular: str, plural: str = "") -> str:
    """Like "1 day" or "3 days". Give the plural if it is more than an added s."""
    if number == 1:
        return f"1 {singular}"
    return f"{number} {plural or singular + 's'}"


SHORT_APTITUDES = {"Strength": "Str", "Dexterity": "Dex", "Mindfulness": "Mind"}


def shorten_aptitude(skill_name: str) -> str:
    """For a small button: "Combatant (Strength)" becomes "Combatant (Str)"."""
    for aptitude, short in SHORT_APTITUDES.items():
        skill_name = skill_name.replace(f"({aptitude})", f"({short})")
    return skill_name
