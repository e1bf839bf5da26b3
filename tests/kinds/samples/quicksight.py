from tests.aws.account import ACCOUNT
from tests.kinds.registry import PAIRS, arn, generated, on_moto

generated("quicksight.Analysis", Arn=arn("quicksight", "analysis/example"))
generated("quicksight.DataSet", Arn=arn("quicksight", "dataset/example"))


@on_moto("quicksight.Dashboard")
def dashboard(aws):
    data = {"DataSetPlaceholder": "orders", "DataSetArn": arn("quicksight", "dataset/orders")}
    template = {"Arn": arn("quicksight", "template/sales"), "DataSetReferences": [data]}
    aws("quicksight").create_dashboard(
        AwsAccountId=ACCOUNT,
        DashboardId="sales",
        Name="Sales by week",
        SourceEntity={"SourceTemplate": template},
        Tags=PAIRS,
    )
    return "sales"


@on_moto("quicksight.DataSource")
def data_source(aws):
    aws("quicksight").create_data_source(
        AwsAccountId=ACCOUNT,
        DataSourceId="lake",
        Name="Data lake",
        Type="ATHENA",
        DataSourceParameters={"AthenaParameters": {"WorkGroup": "primary"}},
        Tags=PAIRS,
    )
    return "lake"
