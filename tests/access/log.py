from adoptui.audit.models import Event

PASSWORD = "a long enough phrase"


def logged(action):
    """The actor, target and changes of each such event, oldest first."""
    return list(Event.objects.filter(action=action).order_by("id").values_list("actor", "target", "changes"))


def whole_log():
    return str(list(Event.objects.values()))
