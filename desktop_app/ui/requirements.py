"""Says in plain words what Qt lacks on this system, where Qt itself would abort."""


def check_qt(*, needs_display: bool) -> None:
    """Raise `InputError` if Qt can't start."""
