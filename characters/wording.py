"""Numbers in sentences."""


def counted(number: int, singular: str, plural: str = "") -> str:
    """Like "1 day" or "3 days". Give the plural if it is more than an added s."""
    if number == 1:
        return f"1 {singular}"
    return f"{number} {plural or singular + 's'}"
