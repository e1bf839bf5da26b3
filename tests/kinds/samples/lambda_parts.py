from tests.kinds.registry import on_moto


@on_moto("lambda.Permission", Policy='{"Statement": [{"Sid": "example"}]}')
def permission(aws):
    aws("lambda").add_permission(
        FunctionName="tagged",
        StatementId="from-s3",
        Action="lambda:InvokeFunction",
        Principal="s3.amazonaws.com",
    )
    return "from-s3"
