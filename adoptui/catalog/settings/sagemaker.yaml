Endpoint:
  volatile:
    - EndpointStatus
    - FailureReason
    - PendingDeploymentSummary
    - DataCaptureConfig.CaptureStatus
    # Auto Scaling sets the desired count and the provisioned concurrency.
    - ProductionVariants.CapacityReservationConfig
    - ProductionVariants.CurrentInstanceCount
    - ProductionVariants.CurrentServerlessConfig
    - ProductionVariants.CurrentWeight
    - ProductionVariants.DeployedImages
    - ProductionVariants.DesiredInstanceCount
    - ProductionVariants.DesiredServerlessConfig.ProvisionedConcurrency
    - ProductionVariants.InstancePools
    - ProductionVariants.VariantStatus
    - ShadowProductionVariants.CapacityReservationConfig
    - ShadowProductionVariants.CurrentInstanceCount
    - ShadowProductionVariants.CurrentServerlessConfig
    - ShadowProductionVariants.CurrentWeight
    - ShadowProductionVariants.DeployedImages
    - ShadowProductionVariants.DesiredInstanceCount
    - ShadowProductionVariants.DesiredServerlessConfig.ProvisionedConcurrency
    - ShadowProductionVariants.InstancePools
    - ShadowProductionVariants.VariantStatus
  steady:
    - DataCaptureConfig.CurrentSamplingPercentage
    - ExplainerConfig.ClarifyExplainerConfig.InferenceConfig.MaxRecordCount
    - LastDeploymentConfig
    - ProductionVariants.ManagedInstanceScaling
    - ShadowProductionVariants.ManagedInstanceScaling
  ordered: &columns
    - ExplainerConfig.ClarifyExplainerConfig.InferenceConfig.FeatureHeaders
    - ExplainerConfig.ClarifyExplainerConfig.InferenceConfig.FeatureTypes
    - ExplainerConfig.ClarifyExplainerConfig.InferenceConfig.LabelHeaders
  references: {EndpointConfigName: sagemaker.EndpointConfig}
  renamed: {deploymentConfig: LastDeploymentConfig}
EndpointConfig:
  describe:
    call: DescribeEndpointConfig
    params: {EndpointConfigName: endpointConfigName}
    result: '@'
    absent: &absent [ResourceNotFound, 'ValidationException: Could not find', 'ValidationException: does not exist']
  steady: [ExplainerConfig.ClarifyExplainerConfig.InferenceConfig.MaxRecordCount]
  ordered: *columns
  references:
    AsyncInferenceConfig.OutputConfig.KmsKeyId: kms.Key
    DataCaptureConfig.KmsKeyId: kms.Key
    KmsKeyId: kms.Key
    ProductionVariants.ModelName: sagemaker.Model
    ShadowProductionVariants.ModelName: sagemaker.Model
  renamed: {kmsKeyArn: KmsKeyId}
InferenceComponent:
  describe:
    call: DescribeInferenceComponent
    params: {InferenceComponentName: inferenceComponentName}
    result: '@'
    absent: *absent
  volatile:
    - FailureReason
    - InferenceComponentStatus
    - RuntimeConfig.CurrentCopyCount
    - RuntimeConfig.PlacementStatus
    - Specification.Container.DeployedImage.ResolvedImage
    - Specifications.Container.DeployedImage.ResolvedImage
  steady: [LastDeploymentConfig]
  references:
    Specification.BaseInferenceComponentName: sagemaker.InferenceComponent
    Specification.ModelName: sagemaker.Model
    Specifications.ModelName: sagemaker.Model
  renamed:
    runtimeConfig.copyCount: RuntimeConfig.DesiredCopyCount
    specification.container.image: Specification.Container.DeployedImage.SpecifiedImage
Model:
  describe: {call: DescribeModel, params: {ModelName: modelName}, result: '@', absent: *absent}
  volatile: [DeploymentRecommendation]
  steady:  # these ETags pin the model's data
    - Containers.AdditionalModelDataSources
    - Containers.ModelDataSource
    - PrimaryContainer.AdditionalModelDataSources
    - PrimaryContainer.ModelDataSource
  ordered: [Containers]
ModelPackageGroup:
  volatile: [ModelPackageGroupStatus]
ModelPackage:
  volatile: [CreatedBy, LastModifiedBy, ModelPackageStatus, ModelPackageStatusDetails]
  steady:
    - AdditionalInferenceSpecifications.Containers
    - InferenceSpecification.Containers
    - ModelCard.ModelCardStatus
    - ModelLifeCycle.StageStatus
    - SourceAlgorithmSpecification.SourceAlgorithms
  ordered: [AdditionalInferenceSpecifications.Containers, InferenceSpecification.Containers]
  references: {ModelPackageGroupName: sagemaker.ModelPackageGroup, SecurityConfig.KmsKeyId: kms.Key}
  directives: [clientToken]
FeatureGroup:
  describe: {call: DescribeFeatureGroup, params: {FeatureGroupName: featureGroupName}, result: '@', absent: *absent}
  volatile:
    [FailureReason, FeatureGroupStatus, LastUpdateStatus, NextToken, OfflineStoreStatus, OnlineStoreTotalSizeBytes]
  ordered: [FeatureDefinitions]
  references:
    OfflineStoreConfig.S3StorageConfig.KmsKeyId: kms.Key
    OnlineStoreConfig.SecurityConfig.KmsKeyId: kms.Key
NotebookInstance:
  describe:
    call: DescribeNotebookInstance
    params: {NotebookInstanceName: notebookInstanceName}
    result: '@'
    absent: ['ValidationException: RecordNotFound']
  volatile: [FailureReason, NetworkInterfaceId, NotebookInstanceStatus]
  references: {KmsKeyId: kms.Key, NotebookInstanceLifecycleConfigName: sagemaker.NotebookInstanceLifecycleConfig}
  renamed:
    lifecycleConfigName: NotebookInstanceLifecycleConfigName
    securityGroupIDs: SecurityGroups
    volumeSize: VolumeSizeInGB
NotebookInstanceLifecycleConfig:
  describe:
    call: DescribeNotebookInstanceLifecycleConfig
    params: {NotebookInstanceLifecycleConfigName: notebookInstanceLifecycleConfigName}
    result: '@'
    absent: ['ValidationException: Unable to describe Notebook Instance Lifecycle Config']
Pipeline:
  describe: {call: DescribePipeline, params: {PipelineName: pipelineName}, result: '@', absent: *absent}
  volatile:  # every update makes a version
    - CreatedBy
    - LastModifiedBy
    - PipelineStatus
    - PipelineVersionAliases
    - PipelineVersionDescription
    - PipelineVersionDisplayName
PipelineExecution:
  reads:
    PipelineParameters:
      call: ListPipelineParametersForExecution
      params: {PipelineExecutionArn: arn}
      result: PipelineParameters
      absent: [ResourceNotFound]
  volatile: [CreatedBy, FailureReason, LastModifiedBy, PipelineExecutionStatus, PipelineVersionAliases]
  covered_by: {pipelineName: PipelineArn}
Project:
  describe: {call: DescribeProject, params: {ProjectName: projectName}, result: '@', absent: *absent}
  volatile:
    - CreatedBy
    - LastModifiedBy
    - ProjectConfigDetails.StatusMessage
    - ProjectStatus
    - ServiceCatalogProvisionedProductDetails
    - TemplateProviderDetails.CfnTemplateProviderDetail.StackDetail
  renamed: {templateProviders.cfnTemplateProvider: TemplateProviderDetails.CfnTemplateProviderDetail}
TrainingJob:
  volatile:
    - BillableTimeInSeconds
    - BillableTokenCount
    - DebugRuleEvaluationStatuses
    - FailureReason
    - FinalMetricDataList
    - MlflowDetails
    - ModelArtifacts
    - OutputModelPackageArn
    - ProfilerRuleEvaluationStatuses
    - ProfilingStatus
    - ProgressInfo
    - ResourceConfig.SelectedInstanceCount
    - ResourceConfig.SelectedInstanceType
    - SecondaryStatus
    - SecondaryStatusTransitions
    - TrainingJobStatus
    - TrainingTimeInSeconds
    - WarmPoolStatus
  ordered: [InputDataConfig.DataSource.S3DataSource.AttributeNames, ResourceConfig.InstancePreferences]
  references: {OutputDataConfig.KmsKeyId: kms.Key, ResourceConfig.VolumeKmsKeyId: kms.Key}
ProcessingJob:
  volatile:
    - ExitMessage
    - FailureReason
    - ProcessingJobStatus
    - ProcessingResources.ClusterConfig.SelectedInstanceCount
    - ProcessingResources.ClusterConfig.SelectedInstanceType
  ordered: [ProcessingResources.ClusterConfig.InstancePreferences]
  references:
    ProcessingOutputConfig.KmsKeyId: kms.Key
    ProcessingOutputConfig.Outputs.FeatureStoreOutput.FeatureGroupName: sagemaker.FeatureGroup
    ProcessingResources.ClusterConfig.VolumeKmsKeyId: kms.Key
TransformJob:
  volatile: [FailureReason, TransformJobStatus]
  references:
    ModelName: sagemaker.Model
    TransformOutput.KmsKeyId: kms.Key
    TransformResources.VolumeKmsKeyId: kms.Key
HyperParameterTuningJob:
  volatile:
    - BestTrainingJob
    - ConsumedResources
    - FailureReason
    - HyperParameterTuningJobStatus
    - ObjectiveStatusCounters
    - OverallBestTrainingJob
    - TrainingJobDefinition.ResourceConfig.SelectedInstanceCount
    - TrainingJobDefinition.ResourceConfig.SelectedInstanceType
    - TrainingJobDefinitions.ResourceConfig.SelectedInstanceCount
    - TrainingJobDefinitions.ResourceConfig.SelectedInstanceType
    - TrainingJobStatusCounters
    - TuningJobCompletionDetails
  ordered:
    - TrainingJobDefinition.HyperParameterTuningResourceConfig.InstanceConfigs
    - TrainingJobDefinitions.HyperParameterTuningResourceConfig.InstanceConfigs
  references:
    WarmStartConfig.ParentHyperParameterTuningJobs.HyperParameterTuningJobName: sagemaker.HyperParameterTuningJob
LabelingJob:
  describe: {call: DescribeLabelingJob, params: {LabelingJobName: labelingJobName}, result: '@', absent: *absent}
  volatile: [FailureReason, LabelCounters, LabelingJobOutput, LabelingJobStatus]
  references: {OutputConfig.KmsKeyId: kms.Key}
MonitoringSchedule:
  describe:
    call: DescribeMonitoringSchedule
    params: {MonitoringScheduleName: monitoringScheduleName}
    result: '@'
    absent: *absent
  volatile: [FailureReason, LastMonitoringExecutionSummary, MonitoringScheduleStatus]
  references: {EndpointName: sagemaker.Endpoint}
DataQualityJobDefinition:
  describe: &definition
    call: DescribeDataQualityJobDefinition
    params: {JobDefinitionName: jobDefinitionName}
    result: '@'
    absent: *absent
  references: {DataQualityJobInput.EndpointInput.EndpointName: sagemaker.Endpoint}
ModelBiasJobDefinition:
  describe: {<<: *definition, call: DescribeModelBiasJobDefinition}
  references: {ModelBiasJobInput.EndpointInput.EndpointName: sagemaker.Endpoint}
ModelExplainabilityJobDefinition:
  describe: {<<: *definition, call: DescribeModelExplainabilityJobDefinition}
  references: {ModelExplainabilityJobInput.EndpointInput.EndpointName: sagemaker.Endpoint}
ModelQualityJobDefinition:
  describe: {<<: *definition, call: DescribeModelQualityJobDefinition}
  references: {ModelQualityJobInput.EndpointInput.EndpointName: sagemaker.Endpoint}
Domain:
  describe: {call: DescribeDomain, params: {DomainId: domainID}, result: '@', absent: *absent}
  volatile: [FailureReason, Status]
  references: {KmsKeyId: kms.Key}
  not_references: [HomeEfsFileSystemId, SecurityGroupIdForDomainBoundary]  # the domain makes these
  directives: [retentionPolicy]
UserProfile:
  describe:
    call: DescribeUserProfile
    params: {DomainId: domainID, UserProfileName: userProfileName}
    result: '@'
    absent: *absent
  volatile: [FailureReason, HomeEfsFileSystemUid, Status]
Space:
  describe: {call: DescribeSpace, params: {DomainId: domainID, SpaceName: spaceName}, result: '@', absent: *absent}
  volatile: [FailureReason, HomeEfsFileSystemUid, Status]
App:
  describe:
    call: DescribeApp
    params:
      {DomainId: domainID, AppType: appType, AppName: appName, SpaceName: spaceName, UserProfileName: userProfileName}
    result: '@'
    absent: *absent
  volatile: [EffectiveTrustedIdentityPropagationStatus, FailureReason, Status]
