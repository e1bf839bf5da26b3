UserPool:
  describe: {call: DescribeUserPool, params: {UserPoolId: id}, result: UserPool, absent: [ResourceNotFoundException]}
  reads:
    MfaConfig:
      call: GetUserPoolMfaConfig
      params: {UserPoolId: id}
      result: >-
        {EmailMfaConfiguration: EmailMfaConfiguration, SoftwareTokenMfaConfiguration: SoftwareTokenMfaConfiguration,
         WebAuthnConfiguration: WebAuthnConfiguration}
      absent: [ResourceNotFoundException]
  volatile:
    - EmailConfigurationFailure
    - EstimatedNumberOfUsers
    - SmsConfigurationFailure
    - Status
    - UserPoolTags  # they are in Tags
  steady: [DcrConfiguration.EnableStatus]
  references: {EmailConfiguration.ConfigurationSet: ses.ConfigurationSet}
  renamed:
    emailConfiguration.fromEmailAddress: EmailConfiguration.From
    emailMfaConfiguration: MfaConfig.EmailMfaConfiguration
    passwordPolicy: Policies.PasswordPolicy
    schema: SchemaAttributes
    signInPolicy: Policies.SignInPolicy
    softwareTokenMfaConfiguration: MfaConfig.SoftwareTokenMfaConfiguration
    userPoolTags: Tags
    webAuthnConfiguration: MfaConfig.WebAuthnConfiguration
