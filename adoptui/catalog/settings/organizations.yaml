Account:
  reads:
    ParentId:
      {call: ListParents, params: {ChildId: accountID}, result: 'Parents[0].Id', absent: [ChildNotFoundException]}
  volatile: [Paths, State, Status]  # Paths repeats the parent
  unreturned: [createGovcloud, iamUserAccessToBilling, roleName]
  directives: [closeOnDeletion]
OrganizationalUnit:
  own: 'merge(item, {ParentId: parentID})'
