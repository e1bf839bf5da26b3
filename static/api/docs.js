const swagger = document.getElementById("swagger");

SwaggerUIBundle({
  domNode: swagger,
  url: swagger.dataset.schema,
  deepLinking: true,
  validatorUrl: null, // the default is on another host
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = swagger.dataset.csrfToken;
    return request;
  },
});
