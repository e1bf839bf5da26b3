from typing import Any

from django.contrib.auth import models as auth_models
from django.db import models, transaction
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.audit.services import record

ANYWHERE = "*"  # as a limit's cluster; no cluster can have this name


class Role(models.TextChoices):
    """Each role may do all that those before it may."""

    VIEWER = "viewer"
    OPERATOR = "operator"
    ADMIN = "admin"


class UserManager(auth_models.UserManager["User"]):
    """Whoever makes a user this way has the server itself, and means one that can act."""

    @transaction.atomic
    def create_user(self, username: str, *args: Any, **fields: Any) -> "User":
        user = super().create_user(username, *args, **fields)
        user.limits.create(cluster=ANYWHERE)
        return user

    @transaction.atomic
    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "User":
        user = super().create_superuser(username, *args, **{**fields, "role": Role.ADMIN})
        record(Actor.current(), "user.added", user.audit_target, after={"role": user.role})
        user.limits.create(cluster=ANYWHERE)
        record(Actor.current(), "limit.added", user.audit_target, after={"cluster": ANYWHERE})
        return user


class User(auth_models.AbstractUser):
    role = models.CharField(max_length=16, choices=Role, default=Role.VIEWER)

    objects = UserManager()  # type: ignore[misc]

    _password: str | None  # Django keeps a new password here until it is saved

    def save(self, **kwargs: Any) -> None:
        # The role alone decides who may enter the Django admin.
        self.is_staff = self.is_superuser = self.is_admin
        if "role" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "is_staff", "is_superuser"}
        # Recorded here, since Django's own pages and commands set passwords through no service of ours.
        with transaction.atomic():
            if self._has_new_password():
                record(Actor.current(), "user.password_changed", self.audit_target)
            super().save(**kwargs)

    def _has_new_password(self) -> bool:
        if self._state.adding:
            return False
        if self.has_usable_password():
            return self._password is not None  # None when a sign-in only upgrades the hash
        return not User.objects.filter(pk=self.pk, password=self.password).exists()

    @property
    def audit_target(self) -> str:
        return f"user {self}"

    def has_role(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_operator(self) -> bool:
        return self.has_role(Role.OPERATOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(max_length=16, editable=False)  # its first characters, to tell tokens apart
    name = models.CharField(max_length=100, blank=True, default="", db_default="")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, blank=True)  # null for never

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"token {self.hint}… of {self.user}"

    @property
    def is_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class Identity(models.Model):
    """Who a user is at the identity provider."""

    user = models.OneToOneField(User, models.CASCADE, related_name="identity")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    is_suspended = models.BooleanField(default=False)  # the last sign-in was refused, so no token works

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_per_subject")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Counter(models.Model):
    """Requests or attempts in a window of time."""

    name = models.CharField(max_length=64, primary_key=True)
    hits = models.BigIntegerField()
    ends_at = models.FloatField(db_index=True)  # in seconds since the epoch

    def __str__(self) -> str:
        return self.name


class Limit(models.Model):
    """One place where a user, or each member of a group, may act. Whoever has none may act nowhere."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="limits")
    group = models.ForeignKey(auth_models.Group, models.CASCADE, null=True, blank=True, related_name="limits")
    # By name, since removing a cluster must not lift the limits that name it.
    cluster = models.CharField(max_length=63)
    namespaces = models.JSONField(default=list, blank=True)  # patterns; none for the whole cluster

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user__isnull=True) ^ models.Q(group__isnull=True),
                name="one_holder_per_limit",
            )
        ]

    def __str__(self) -> str:
        return (
            f"right of {self.holder} to act anywhere"
            if self.is_anywhere
            else f"limit of {self.holder} to {self.place}"
        )

    @property
    def holder(self) -> str:
        return f"user {self.user}" if self.user else f"group {self.group}"

    @property
    def is_anywhere(self) -> bool:
        return self.cluster == ANYWHERE

    @property
    def place(self) -> str:
        if self.is_anywhere:
            return "anywhere"
        return f"{self.cluster} ({', '.join(self.namespaces)})" if self.namespaces else self.cluster
