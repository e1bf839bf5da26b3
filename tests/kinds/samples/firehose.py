from tests.kinds.registry import PAIRS, on_moto


@on_moto("firehose.DeliveryStream")
def delivery_stream(aws):
    destination = {"RoleARN": aws.sample("iam.Role").arn, "BucketARN": aws.sample("s3.Bucket").arn}
    aws("firehose").create_delivery_stream(
        DeliveryStreamName="clicks", ExtendedS3DestinationConfiguration=destination, Tags=PAIRS
    )
    return "clicks"
