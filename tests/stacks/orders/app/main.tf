variable "name" {}

variable "queues" {}

resource "aws_cloudwatch_log_group" "this" {
  name = "/orders/${var.name}"
}

resource "aws_cloudwatch_log_stream" "audit" {
  name           = "audit"
  log_group_name = aws_cloudwatch_log_group.this.name
}

resource "aws_sqs_queue" "this" {
  for_each = toset(var.queues)
  name     = "orders-${var.name}-${each.key}"
}

resource "terraform_data" "queues" {
  input = [for queue in aws_sqs_queue.this : queue.arn]
}

resource "aws_iam_role" "this" {
  name = "orders-${var.name}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "logs" {
  name = "logs"
  role = aws_iam_role.this.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "logs:PutLogEvents", Resource = "${aws_cloudwatch_log_group.this.arn}:*" }]
  })
}
