from adoptui.server.parts import Part, PartCommand


class Command(PartCommand):
    help = "Run only the worker, which carries out adoptions and scans. Any number may run."

    def part(self) -> Part:
        from adoptui.server.roles import Worker

        return Worker()
