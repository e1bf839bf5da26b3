import io

from adoptui.adoptions.delivery import exports


def yaml_of(adoptions, **options):
    exports.export_yaml(out := io.BytesIO(), [adoption.pk for adoption in adoptions], **options)
    return out.getvalue().decode()


def zip_of(adoptions, **options):
    exports.export_kustomize(out := io.BytesIO(), adoptions[0].cluster, [a.pk for a in adoptions], **options)
    return out.getvalue()
