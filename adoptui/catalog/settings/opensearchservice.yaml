Domain: {}
VPCEndpoint: {}
