"""Print the least ClusterRole that adoptui needs. Pipe it to `kubectl apply -f -`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from adoptui.admission.names import check_name, is_namespace
from adoptui.mechanisms import MECHANISM_NAMES, MECHANISMS, to_yaml
from adoptui.permissions.rbac import binding, cluster_role


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--service-account", type=_service_account, metavar="NS/NAME", help="also print a binding to it"
    )
    parser.add_argument(
        "--mechanism",
        choices=MECHANISM_NAMES,
        action="append",
        help="allow only this one; may be repeated; default: all",
    )


def run(options: Namespace) -> None:
    names = options.mechanism or MECHANISM_NAMES
    documents = [cluster_role(mechanism for mechanism in MECHANISMS if mechanism.name in names)]
    if options.service_account:
        documents.append(binding(*options.service_account))
    print(to_yaml(*documents), end="")


def _service_account(text: str) -> tuple[str, str]:
    namespace, _, name = text.partition("/")
    if not is_namespace(namespace) or any(check_name(name, ())):
        raise ArgumentTypeError(f'"{text}" will not do. Write its namespace and name, like adoptui/adoptui.')
    return namespace, name
