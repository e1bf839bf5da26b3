"""Every call to AWS. All of them are reads, and every failure is an AwsError."""

from adoptui.aws.backlog import SettingsResult, Wanted
from adoptui.aws.connection import Caller, Connection, connect
from adoptui.aws.errors import AwsError
from adoptui.aws.lookups import lookup, reread
from adoptui.aws.organizations import Member, list_members, try_roles
from adoptui.aws.scans import Unit, UnitResult, plan_scan, scan, scan_with_settings
from adoptui.aws.sessions import Credentials, available_profiles, default_region, known_regions
from adoptui.aws.settings import read_configuration
from adoptui.aws.shares import scan_on_two_cores

__all__ = [
    "AwsError",
    "Caller",
    "Connection",
    "Credentials",
    "Member",
    "SettingsResult",
    "Unit",
    "UnitResult",
    "Wanted",
    "available_profiles",
    "connect",
    "default_region",
    "known_regions",
    "list_members",
    "lookup",
    "plan_scan",
    "read_configuration",
    "reread",
    "scan",
    "scan_on_two_cores",
    "scan_with_settings",
    "try_roles",
]
