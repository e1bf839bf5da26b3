# The part of GitLab's REST API that adoptui uses, as JSON Schema. No package registry serves GitLab's own
# description, so these facts were read from gitlabhq/gitlabhq:
# - the paths, parameters and status codes of merge requests and commit statuses from
#   doc/api/openapi/openapi_v3.yaml, at commit 3cdb310d12ed2cdc9a4ad2bae6ace9652691f3c8;
# - the replies' fields from lib/api/entities/merge_request_basic.rb and commit_status.rb, from which that
#   file is generated. They do not say which can be null.
# Not checked against either: `GET /projects/{id}`, and the inherited `iid`, `state` and `username`.
shapes:
  - &text {type: string}
  - &maybe_text {type: string, nullable: true}
  - &number {type: integer}
  - &merge_request
    type: object
    properties:
      iid: *number
      state: {enum: [opened, closed, locked, merged]}
      web_url: *text
      source_branch: *text
      source_project_id: {type: integer, nullable: true}
      target_project_id: *number
      sha: *maybe_text
      merge_commit_sha: *maybe_text
      squash_commit_sha: *maybe_text
      merged_at: *maybe_text
      merge_user: {type: object, nullable: true, properties: {username: *text}}
  - &status
    type: object
    properties: {id: *number, name: *text, status: *text, description: *maybe_text, target_url: *maybe_text}

operations:
  GET /projects/{id}:
    replies:
      200: {type: object, properties: {archived: {type: boolean}}}

  GET /projects/{id}/merge_requests:
    query:
      source_branch: *text
      state: {enum: [opened, closed, locked, merged, all]}
      order_by: {enum: [created_at, updated_at, merged_at, title]}
      sort: {enum: [asc, desc]}
      page: *number
      per_page: *number
    replies:
      200: {type: array, items: *merge_request}

  POST /projects/{id}/merge_requests:
    body:
      required: [title, source_branch, target_branch]
      properties:
        title: *text
        source_branch: *text
        target_branch: *text
        description: {type: string, maxLength: 1048576}
    replies: {201: *merge_request, 409: {}}

  GET /projects/{id}/merge_requests/{merge_request_iid}:
    replies: {200: *merge_request}

  PUT /projects/{id}/merge_requests/{merge_request_iid}:
    body:
      properties:
        title: *text
        description: {type: string, maxLength: 1048576}
        state_event: {enum: [close, reopen]}
    replies: {200: *merge_request}

  GET /projects/{id}/repository/commits/{sha}/statuses:
    query: {name: *text, page: *number, per_page: *number}
    replies:
      200: {type: array, items: *status}

  POST /projects/{id}/statuses/{sha}:
    body:
      required: [state]
      properties:
        state: {enum: [pending, running, success, failed, canceled, skipped]}
        name: *text
        description: *text
        target_url: *text
    replies: {200: *status, 400: {}}
