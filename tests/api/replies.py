def faults(response, status):
    """The code and field of each error, once the reply is known to have the one error shape."""
    assert (response.status_code, response["Content-Type"]) == (status, "application/json"), response.content
    errors = response.json()["errors"]
    assert all({"code", "field", "message"} <= error.keys() and error["message"] for error in errors)
    return [(error["code"], error["field"]) for error in errors]


def message(response):
    return response.json()["errors"][0]["message"]


def listed(response, field):
    assert response.status_code == 200, response.content
    return [row[field] for row in response.json()["results"]]
