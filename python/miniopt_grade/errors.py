"""What stops the whole run. Nothing that a submission does is among it."""


class GradingError(Exception):
    def __init__(self, message: str, place: str = "miniopt-grade"):
        super().__init__(message, place)

    def __str__(self) -> str:
        message, place = self.args
        return f"{place}: error: {message}"
