Parameter: {}
Document: {}
PatchBaseline: {}
ResourceDataSync: {}
