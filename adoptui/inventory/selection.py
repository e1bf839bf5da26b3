"""The resources that a request names: by their ids, or by the inventory's filters."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from adoptui.core.problems import Problem, Refused, did_you_mean
from adoptui.inventory.filters import MAX_ID, RepeatedFilter, ResourceFilter
from adoptui.inventory.models import Resource

MAX_IDS = 10_000


def by_ids(ids: Sequence[int | str]) -> QuerySet[Resource]:
    texts = [str(pk).strip() for pk in ids]
    if not 0 < len(texts) <= MAX_IDS or not all(t.isascii() and t.isdigit() and len(t) < 20 for t in texts):
        message = f"Choose 1 to {MAX_IDS:,} resources, by their ids in the inventory. For more, use a filter."
        raise Refused(Problem("invalid_value", "resources", message))
    wanted = set(map(int, texts))
    rows = Resource.objects.filter(pk__in=[pk for pk in wanted if pk <= MAX_ID])
    if missing := wanted - set(rows.values_list("pk", flat=True)):
        message = f"The inventory has no resource with the id {min(missing)}. Pick from its list."
        raise Refused(Problem("not_found", "resources", message))
    return rows


def by_filter(stated: Mapping[str, list[str]], prefix: str = "") -> QuerySet[Resource]:
    """A filter that is not understood is refused, since ignoring it would select more."""
    filterset = ResourceFilter(MultiValueDict(dict(stated)), Resource.objects.all())
    errors, known = [], filterset.filters
    for name, values in stated.items():
        if name not in known:
            fix = did_you_mean(name, known) or f" Use: {', '.join(known)}."
            errors.append(Problem("unknown_key", prefix + name, f'There is no filter "{name}".{fix}'))
        elif not values or not all(map(str.strip, values)):
            errors.append(Problem("invalid_value", prefix + name, "Give a value, or leave this out."))
        elif len(values) > 1 and not isinstance(known[name], RepeatedFilter):
            errors.append(Problem("invalid_value", prefix + name, "Give only one value."))
    errors += [Problem("invalid_value", prefix + name, " ".join(e)) for name, e in filterset.errors.items()]
    if errors:
        raise Refused(*errors)
    rows: QuerySet[Resource] = filterset.qs
    return rows


def filters_in(query: QueryDict, prefix: str = "") -> dict[str, list[str]]:
    """The filters of a list's URL, read as the list reads them."""
    stated = {
        name: query.getlist(prefix + name)[0 if isinstance(known, RepeatedFilter) else -1 :]
        for name, known in ResourceFilter.base_filters.items()
    }
    return {name: given for name, values in stated.items() if (given := list(filter(str.strip, values)))}
