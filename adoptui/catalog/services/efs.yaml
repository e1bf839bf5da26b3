title: EFS
client: efs
iam_prefix: elasticfilesystem
types:
  FileSystem:
    title: EFS file system
    keys:
      fileSystemID:
        label: File system ID
        help: The ID of the file system, which starts with fs-.
        read: item.FileSystemId
        prefix: fs-
    identifier_help: The file system's ID, its Name tag, or its ARN.
    arn_pattern: 'elasticfilesystem:file-system/(?P<fileSystemID>fs-[0-9a-f]+)'
    accepts: ['(?P<fileSystemID>fs-[0-9a-f]+)']
    searchable: true
    list:
      call: DescribeFileSystems
      params: {FileSystemId: fileSystemID}
      result: FileSystems
      absent: [FileSystemNotFound]
    read:
      arn: item.FileSystemArn
      name: &name_tag item.Tags[?Key == 'Name'].Value | [0]
      tags: item.Tags
      details: {performanceMode: item.PerformanceMode, throughputMode: item.ThroughputMode, encrypted: item.Encrypted}
      skip: &going {deleting: "contains(['deleting', 'deleted'], item.LifeCycleState)"}
    ack: {plural: filesystems, required: [fileSystemID], spec_required: [], status_identity: {fileSystemID: fileSystemID}}
    crossplane: {group: efs, kind: FileSystem, plural: filesystems, terraform: aws_efs_file_system, external_name: fileSystemID}

  AccessPoint:
    title: EFS access point
    keys:
      accessPointID:
        label: Access point ID
        help: The ID of the access point, which starts with fsap-.
        read: item.AccessPointId
        prefix: fsap-
      fileSystemID: &file_system
        label: File system
        help: The ID of the file system that it belongs to.
        read: item.FileSystemId
        prefix: fs-
        refers_to: efs.FileSystem
    identifier_help: The access point's ID, its Name tag, or its ARN.
    arn_pattern: 'elasticfilesystem:access-point/(?P<accessPointID>fsap-[0-9a-f]+)'
    accepts: ['(?P<accessPointID>fsap-[0-9a-f]+)']
    searchable: true
    list:
      call: DescribeAccessPoints
      params: {AccessPointId: accessPointID}
      result: AccessPoints
      absent: [AccessPointNotFound]
    read:
      arn: item.AccessPointArn
      name: *name_tag
      tags: item.Tags
      details: {path: item.RootDirectory.Path}
      skip: *going
    ack: {plural: accesspoints, required: [accessPointID], spec_required: [], status_identity: {accessPointID: accessPointID}}
    crossplane:
      group: efs
      kind: AccessPoint
      plural: accesspoints
      terraform: aws_efs_access_point
      external_name: accessPointID

  MountTarget:
    title: EFS mount target
    keys:
      mountTargetID:
        label: Mount target ID
        help: The ID of the mount target, which starts with fsmt-.
        read: item.MountTargetId
        prefix: fsmt-
      fileSystemID: *file_system
    identifier_help: The mount target's ID.
    accepts: ['(?P<mountTargetID>fsmt-[0-9a-f]+)']
    list:
      call: DescribeMountTargets
      each: fileSystemID
      params: {FileSystemId: fileSystemID}
      result: MountTargets
      absent: [FileSystemNotFound]
    read:
      name: item.MountTargetId
      details: {subnetID: item.SubnetId, availabilityZone: item.AvailabilityZoneName, ipAddress: item.IpAddress}
      skip: *going
    ack: {plural: mounttargets, required: [mountTargetID], spec_required: [], status_identity: {mountTargetID: mountTargetID}}
    crossplane:
      group: efs
      kind: MountTarget
      plural: mounttargets
      terraform: aws_efs_mount_target
      external_name: mountTargetID
