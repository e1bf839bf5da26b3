resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
}

resource "aws_subnet" "private" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet("10.8.0.0/16", 8, count.index)
}

resource "aws_network_interface" "probe" {
  count     = 2
  subnet_id = aws_subnet.private[count.index].id
}

resource "aws_sqs_queue" "events" {
  for_each = toset(["placed", "paid $${late}"])
  name     = "orders-${substr(each.key, 0, 4)}"
}

resource "aws_s3_bucket" "receipts" {
  bucket = "orders-receipts"
}

resource "aws_s3_bucket_versioning" "receipts" {
  bucket = aws_s3_bucket.receipts.id
  versioning_configuration {
    status = "Enabled"
  }
}

# Its name is the one that the bucket's stand-in would get.
data "aws_s3_bucket" "receipts" {
  bucket = aws_s3_bucket.receipts.id
}

resource "aws_s3_object" "terms" {
  bucket  = aws_s3_bucket.receipts.id
  key     = "terms.txt"
  content = "Terms"
}

# It is marked "will not adopt", so it stays with its policy.
resource "aws_iam_user" "legacy" {
  name = "orders-legacy"
}

data "aws_iam_policy_document" "legacy" {
  statement {
    actions   = ["sqs:SendMessage"]
    resources = [for queue in aws_sqs_queue.events : queue.arn]
  }
}

resource "aws_iam_user_policy" "legacy" {
  name   = "send"
  user   = aws_iam_user.legacy.name
  policy = data.aws_iam_policy_document.legacy.json
}

resource "aws_sns_topic" "alerts" {
  name = "orders-alerts"
}

# Nothing but an output refers to the topic.
output "alerts" {
  value = aws_sns_topic.alerts.arn
}

module "app" {
  source   = "./app"
  for_each = { blue = ["jobs", "mail"], green = ["jobs"], idle = [] }
  name     = each.key
  queues   = each.value
}

module "store" {
  source = "./store"
}

resource "terraform_data" "table" {
  input = module.store.table_arn
}
