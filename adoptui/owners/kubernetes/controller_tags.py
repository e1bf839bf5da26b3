"""The tags and records by which controllers in a cluster recognise the AWS resources that they made.

People put some tags on resources of their own, so that a controller finds them or may use them:
`kubernetes.io/cluster/NAME`, `karpenter.sh/discovery`, `elbv2.k8s.aws/cluster`. Alone, those show no owner.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

LOAD_BALANCERS = "AWS Load Balancer Controller"
CLOUD_PROVIDER = "Kubernetes cloud provider"
AUTO_MODE = "EKS Auto Mode"

# The first that a resource has decides. A node's network interfaces and volumes also get the node's tags.
OWNING_TAGS = {
    "ingress.k8s.aws/stack": LOAD_BALANCERS,
    "service.k8s.aws/stack": LOAD_BALANCERS,
    "gateway.k8s.aws.alb/stack": LOAD_BALANCERS,
    "gateway.k8s.aws.nlb/stack": LOAD_BALANCERS,
    "elbv2.k8s.aws/resource": LOAD_BALANCERS,
    "ingress.eks.amazonaws.com/stack": AUTO_MODE,
    "service.eks.amazonaws.com/stack": AUTO_MODE,
    "ebs.csi.eks.amazonaws.com/cluster": AUTO_MODE,
    "eks:kubernetes-node-pool-name": AUTO_MODE,
    "eks:kubernetes-node-class-name": AUTO_MODE,
    "ebs.csi.aws.com/cluster": "EBS CSI driver",
    "efs.csi.aws.com/cluster": "EFS CSI driver",
    "CSIVolumeName": "CSI driver",  # all that the FSx drivers write
    "CSIVolumeSnapshotName": "CSI driver",
    "kubernetes.io/service-name": CLOUD_PROVIDER,
    "kubernetes.io/created-for/pv/name": CLOUD_PROVIDER,
    "node.k8s.amazonaws.com/instance_id": "VPC CNI",
    "eks:eni:owner": "VPC CNI",
    "karpenter.sh/nodepool": "Karpenter",
    "karpenter.sh/provisioner-name": "Karpenter",
    "karpenter.k8s.aws/ec2nodeclass": "Karpenter",
    "karpenter.k8s.aws/cluster": "Karpenter",
    "eks:nodegroup-name": "EKS",
}
EKS_CLUSTER_TAG = "aws:eks:cluster-name"  # EKS also puts it on any instance that joins, whoever made that

RECORD = "route53.RecordSet"
REGISTRY_DETAIL = "externalDns"  # the catalog's name for the text of an external-dns registry record
# Any --txt-prefix comes first.
TYPE_IN_NAME = re.compile(r"(?<![a-z0-9])(a|aaaa|cname|mx|naptr|ns|srv|txt)-")

RecordKey = tuple[str, str, str, str]  # zone, name, type and set identifier


class Creator(NamedTuple):
    name: str
    evidence: str  # the tag or record that shows it


def by_tags(type_name: str, name: str, tags: Mapping[str, str]) -> Creator | None:
    if key := next((key for key in OWNING_TAGS if key in tags), None):
        return Creator(OWNING_TAGS[key], f"{key}={tags[key]}")
    if type_name != "ec2.SecurityGroup":
        return None
    if EKS_CLUSTER_TAG in tags:
        return Creator("EKS", f"{EKS_CLUSTER_TAG}={tags[EKS_CLUSTER_TAG]}")
    owned = [key for key in tags if key.startswith("kubernetes.io/cluster/") and tags[key] == "owned"]
    return Creator(CLOUD_PROVIDER, f"{owned[0]}=owned") if owned and name.startswith("k8s-elb-") else None


def record_key(identity: Mapping[str, str]) -> RecordKey:
    zone, name, record_type = (identity.get(key, "") for key in ("hostedZoneID", "name", "recordType"))
    return zone, name, record_type, identity.get("setIdentifier", "")


def registered_by(identity: Mapping[str, str], text: str) -> Iterator[tuple[RecordKey, Creator]]:
    """The records that one TXT record of external-dns's registry stands for, and that record itself."""
    zone, own_name, _, set_identifier = record_key(identity)
    labels = text.strip('"').replace("external-dns/", "").split(",")
    creator = Creator("external-dns", ", ".join(labels[1:]))
    records = [(own_name, "TXT"), (own_name, "A")]  # the older format has the record's own name
    for match in TYPE_IN_NAME.finditer(own_name):
        # An alias is an A record, which most versions register as a CNAME.
        types = ("CNAME", "A") if match[1] == "cname" else (match[1].upper(),)
        records += [(own_name[match.end() :], record_type) for record_type in types]
    for name, record_type in records:
        yield (zone, name, record_type, set_identifier), creator
