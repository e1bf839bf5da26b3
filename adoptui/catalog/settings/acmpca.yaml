CertificateAuthority: {}
CertificateAuthorityActivation: {}
Certificate: {}
