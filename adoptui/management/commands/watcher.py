from adoptui.server.parts import Part, PartCommand


class Command(PartCommand):
    help = "Run only the watcher, which follows the custom resources. A second one stands by."

    def part(self) -> Part:
        from adoptui.server.roles import Elected, Watcher

        return Elected("watcher", Watcher)
