"""The two ways in which `solve` refuses a well-formed problem."""


class NotSeparableError(ValueError):
    """A hard margin was asked for, and no boundary separates the two classes."""


class ConvergenceError(RuntimeError):
    """No answer could be certified optimal in double precision."""
