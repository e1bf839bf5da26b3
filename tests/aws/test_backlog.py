import threading
import time

from adoptui.aws import SettingsResult, UnitResult, Wanted, backlog, plan_scan, scan_with_settings
from adoptui.aws.search import BULK_CALLS_PER_LANE
from adoptui.aws.workers import CALLS_PER_LANE
from tests.aws.account import ACCOUNT, REGION

EVERYTHING = Wanted(b"key")


class Crowd:
    """Answers once `size` calls are in flight, and stays a moment so that one too many would be seen."""

    def __init__(self, size, reply):
        self.most, self._inside, self._reply = 0, [], reply
        self._together = threading.Barrier(size, timeout=60)

    def __call__(self, params):
        self._inside.append(params)
        self.most = max(self.most, len(self._inside))
        self._together.wait()
        time.sleep(0.05)
        self._inside.pop()
        return self._reply


def list_topics(wiretap, count):
    arns = [f"arn:aws:sns:{REGION}:{ACCOUNT}:topic-{number}" for number in range(count)]
    wiretap.answer("ListTopics", {"Topics": [{"TopicArn": arn} for arn in arns]})
    wiretap.answer("ListTagsForResource", {"Tags": []})
    wiretap.answer("GetDataProtectionPolicy", {"DataProtectionPolicy": ""})
    return arns


def test_every_resource_is_yielded_before_any_settings_are_read(connection, wiretap):
    units = plan_scan(["sns.Topic", "sqs.Queue"], [REGION])
    reads = {"GetTopicAttributes", "GetQueueAttributes"}
    results = scan_with_settings(connection, units, EVERYTHING)
    listed = [resource.arn for _ in units for resource in next(results).resources]
    assert listed
    assert not reads & set(wiretap.operations)
    assert sorted(resource.arn for result in results for resource, _ in result.read) == sorted(listed)
    assert reads <= set(wiretap.operations)


def test_settings_are_each_read_once_and_within_the_limit_on_calls(connection, wiretap, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_IN_A_BUNDLE", 5)
    arns = list_topics(wiretap, CALLS_PER_LANE * 3)
    wiretap.answer("GetTopicAttributes", crowd := Crowd(CALLS_PER_LANE, {"Attributes": {"DisplayName": "a"}}))
    results = scan_with_settings(connection, plan_scan(["sns.Topic"], [REGION]), EVERYTHING)
    read = [pair for result in results if isinstance(result, SettingsResult) for pair in result.read]
    assert sorted(resource.arn for resource, _ in read) == sorted(arns)
    assert all(configuration.settings == {"DisplayName": "a"} for _, configuration in read)
    assert crowd.most == CALLS_PER_LANE


def test_one_process_takes_only_its_half_of_the_tagging_limit(connection, wiretap):
    list_topics(wiretap, 100 * CALLS_PER_LANE)
    wiretap.answer("GetResources", crowd := Crowd(BULK_CALLS_PER_LANE, {"ResourceTagMappingList": []}))
    [result] = scan_with_settings(connection, plan_scan(["sns.Topic"], [REGION]), Wanted(b"key", frozenset()))
    assert isinstance(result, UnitResult)
    assert crowd.most * 2 == CALLS_PER_LANE
