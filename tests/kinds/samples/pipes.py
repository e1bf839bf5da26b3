from tests.kinds.registry import TAGS, on_moto


@on_moto("pipes.Pipe")
def pipe(aws):
    role, source, target = (aws.sample(name).arn for name in ("iam.Role", "sqs.Queue", "sns.Topic"))
    return aws("pipes").create_pipe(Name="orders", RoleArn=role, Source=source, Target=target, Tags=TAGS)[
        "Name"
    ]
