AutoScalingGroup:
  # AWS joins the subnets with commas, in no fixed order.
  own: >-
    merge(item, {VPCZoneIdentifier: from_json(concat('["', replace(item.VPCZoneIdentifier, ',', '","'), '"]')),
    PropagatedAtLaunch: item.Tags[?PropagateAtLaunch].Key})
  reads:
    LifecycleHooks: {call: DescribeLifecycleHooks, params: {AutoScalingGroupName: name}, result: LifecycleHooks}
  volatile: [
    Instances, PredictedCapacity, Status, SuspendedProcesses.SuspensionReason, WarmPoolConfiguration.Status,
    WarmPoolSize]
  ordered: [MixedInstancesPolicy.LaunchTemplate.Overrides, TerminationPolicies]
  renamed:
    initialLifecycleHook: LifecycleHooks
    initialLifecycleHook.name: LifecycleHooks.LifecycleHookName
    launchConfiguration: LaunchConfigurationName
    launchTemplate.id: LaunchTemplate.LaunchTemplateId
    launchTemplate.name: LaunchTemplate.LaunchTemplateName
    lifecycleHookSpecificationList: LifecycleHooks
    metricsGranularity: EnabledMetrics.Granularity
    protectFromScaleIn: NewInstancesProtectedFromScaleIn
    warmPool: WarmPoolConfiguration
  covered_by: {tag.propagateAtLaunch: PropagatedAtLaunch}
  unreturned: [instanceID]
  directives: [
    forceDelete, forceDeleteWarmPool, ignoreFailedScalingActivities, instanceRefresh, minElbCapacity,
    skipZonalShiftValidation, waitForCapacityTimeout, waitForElbCapacity]
