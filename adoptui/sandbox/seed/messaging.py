"""Queues, topics, and the subscriptions between them."""

from adoptui.sandbox.moto_server import ACCOUNT_ID, ClientFactory
from adoptui.sandbox.seed.shop import EU, US, tag_list, tag_map


def create_queues_and_topics(aws: ClientFactory) -> None:
    for region, name, team in [
        (US, "orders", "checkout"),
        (US, "orders.fifo", "checkout"),
        (US, "orders-dead-letter", None),
        (US, "emails", "web"),
        (EU, "shipments-eu", "checkout"),
    ]:
        attributes = {"VisibilityTimeout": "45"} | ({"FifoQueue": "true"} if name.endswith(".fifo") else {})
        aws("sqs", region).create_queue(QueueName=name, Attributes=attributes, tags=tag_map(team))
    for region, name, team, queues in [
        (US, "order-events", "checkout", ["orders", "emails"]),
        (US, "ops-alerts", None, []),
        (EU, "shipment-events", "checkout", ["shipments-eu"]),
    ]:
        sns = aws("sns", region)
        topic = sns.create_topic(Name=name, Tags=tag_list(team))["TopicArn"]
        for queue in queues:
            sns.subscribe(
                TopicArn=topic, Protocol="sqs", Endpoint=f"arn:aws:sqs:{region}:{ACCOUNT_ID}:{queue}"
            )
