from uuid import uuid4

from adoptui.web.templatetags.markup import linked


def test_an_id_in_a_message_becomes_a_link_and_the_rest_stays_text():
    pk = uuid4()

    assert (
        linked(f"<b> has the adoption {pk}.")
        == f'&lt;b&gt; has <a href="/adoptions/{pk}/">this adoption</a>.'
    )
    assert linked(f"the key {pk}") == f"the key {pk}"
