from adoptui.server.parts import Part, PartCommand


class Command(PartCommand):
    help = "Run only the scheduler, which wakes the workers for what is due. A second one stands by."

    def part(self) -> Part:
        from adoptui.server.roles import Elected, Scheduler

        return Elected("scheduler", Scheduler)
