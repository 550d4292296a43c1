import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import sheets.models.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=sheets.models.ids.public_id, max_length=24, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("system", models.CharField(max_length=40)),
                ("latest_event", models.PositiveIntegerField(default=0)),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts every change that a page shows, events or not."
                    ),
                ),
                ("invite_version", models.PositiveIntegerField(default=1)),
                ("is_sample", models.BooleanField(default=False)),
                (
                    "is_closed",
                    models.BooleanField(default=False, help_text="A closed campaign is read-only."),
                ),
                (
                    "is_hidden",
                    models.BooleanField(
                        default=False,
                        help_text="It is being imported or deleted, and no link opens it.",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(max_length=24)),
                ("kind", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True, verbose_name="GM notes")),
                ("visibility", models.CharField(max_length=10)),
                ("presence", models.CharField(max_length=10)),
                ("group", models.CharField(blank=True, max_length=80)),
                (
                    "portrait",
                    models.CharField(
                        blank=True,
                        help_text="A hash of their portrait, if they have one.",
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        help_text="The rules state and its version, apart from injuries."
                    ),
                ),
                (
                    "set_by",
                    models.JSONField(default=dict, help_text="The event that last set each part."),
                ),
                (
                    "is_removed",
                    models.BooleanField(default=False, help_text="Adding them has been undone."),
                ),
                (
                    "at_table",
                    models.BooleanField(help_text="In play, or benched with a prompt open."),
                ),
                ("state_set_by", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="sheets.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("image", models.BinaryField(help_text="A small square WebP.")),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picture",
                        to="sheets.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(default=sheets.models.ids.public_id, max_length=24)),
                ("name", models.CharField(max_length=80)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "GM"), ("player", "Player"), ("watcher", "Watcher")],
                        default="player",
                        max_length=10,
                    ),
                ),
                (
                    "link_version",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="Raising it ends every link, cookie and token of the seat.",
                    ),
                ),
                ("is_revoked", models.BooleanField(default=False)),
                (
                    "connected_until",
                    models.DateTimeField(
                        blank=True, help_text="Renewed while it has a page open.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Rejoin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=sheets.models.ids.public_id, max_length=24, unique=True
                    ),
                ),
                ("is_approved", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rejoins",
                        to="sheets.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("command_id", models.CharField(max_length=100)),
                ("action", models.CharField(max_length=40)),
                ("command", models.JSONField()),
                (
                    "dice",
                    models.JSONField(
                        default=list, help_text="Every face that it rolled or was given."
                    ),
                ),
                ("facts", models.JSONField()),
                (
                    "version",
                    models.PositiveSmallIntegerField(help_text="The game's version of the facts."),
                ),
                (
                    "cast",
                    models.JSONField(
                        help_text="The visibility, then, of each character that it names."
                    ),
                ),
                (
                    "changed",
                    models.JSONField(help_text="The ids of the characters that it changed."),
                ),
                ("scene", models.PositiveIntegerField()),
                (
                    "answers",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The event that opened the prompt which it answers.",
                        null=True,
                    ),
                ),
                (
                    "recalls",
                    models.PositiveIntegerField(
                        blank=True, help_text="The event that it corrects.", null=True
                    ),
                ),
                ("killed", models.BooleanField(default=False)),
                (
                    "by_hand",
                    models.BooleanField(default=False, help_text="A player set their own numbers."),
                ),
                (
                    "rewords",
                    models.BooleanField(
                        default=False, help_text="Earlier log lines read differently."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "undone",
                    models.JSONField(
                        blank=True, help_text="Which of its parts are undone.", null=True
                    ),
                ),
                ("undone_set_by", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="events",
                        to="sheets.seat",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="characters",
                to="sheets.seat",
            ),
        ),
        migrations.CreateModel(
            name="CriticalWound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(max_length=24)),
                ("kind", models.CharField(max_length=100)),
                ("dice", models.JSONField(blank=True, default=list)),
                ("detail", models.JSONField(blank=True, default=dict)),
                ("is_undone", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="sheets.character",
                    ),
                ),
                (
                    "given_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.event",
                    ),
                ),
                (
                    "healed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.event",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("healed_by__isnull", True), ("is_undone", False)),
                        fields=["character"],
                        name="criticalwound_standing",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "public_id"), name="criticalwound_id"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("part", models.CharField(max_length=200)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("before_set_by", models.PositiveIntegerField()),
                ("after_set_by", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="sheets.event",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "part", "number"), name="change_part"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Affliction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(max_length=24)),
                ("kind", models.CharField(max_length=100)),
                ("dice", models.JSONField(blank=True, default=list)),
                ("detail", models.JSONField(blank=True, default=dict)),
                ("is_undone", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="sheets.character",
                    ),
                ),
                (
                    "given_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.event",
                    ),
                ),
                (
                    "healed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.event",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("healed_by__isnull", True), ("is_undone", False)),
                        fields=["character"],
                        name="affliction_standing",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("character", "public_id"), name="affliction_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("recap", models.TextField(blank=True)),
                ("first_event", models.PositiveIntegerField()),
                (
                    "last_event",
                    models.PositiveIntegerField(
                        blank=True, help_text="Null until it ends.", null=True
                    ),
                ),
                (
                    "started_at",
                    models.DateTimeField(blank=True, help_text="If the GM started it.", null=True),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "number"), name="gamesession_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("value", models.JSONField(help_text="Null once it has ended.", null=True)),
                (
                    "set_by",
                    models.PositiveIntegerField(default=0, help_text="The event that last set it."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("value__isnull", False)),
                        fields=["campaign"],
                        name="part_standing",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "name"), name="part_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("recap", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="scene_number")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "public_id"), name="seat_id"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "action", "number"], name="event_action"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "scene", "number"], name="event_scene"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("killed", True)),
                fields=["campaign", "number"],
                name="event_killed",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("answers__isnull", False)),
                fields=["campaign", "answers"],
                name="event_answers",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="event_number"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("seat", "command_id"), name="event_command_id"
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                condition=models.Q(("at_table", True)),
                fields=["campaign"],
                name="character_at_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(
                fields=("campaign", "public_id"), name="character_id"
            ),
        ),
    ]
