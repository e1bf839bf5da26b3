resource "aws_s3_bucket" "this" {
  bucket = "orders-audit"
}

resource "aws_s3_object" "readme" {
  bucket  = aws_s3_bucket.this.id
  key     = "README"
  content = "Audit trail"
}
