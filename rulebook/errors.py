"""The one error that rules raise."""


class RuleError(Exception):
    """The rules do not allow this. The message is written for the user, and `field` names the input at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
