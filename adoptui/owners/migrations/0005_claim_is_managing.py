from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("owners", "0004_controllers_from_tags")]

    operations = [migrations.RenameField("claim", "is_in_charge", "is_managing")]
