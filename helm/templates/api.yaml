{{- if .Values.api.enabled }}
{{- if not .Values.api.existingSecret }}
{{ include "plytale.keptSecret" (list . "api" (dict "token" (include "plytale.random" (list . "api" "token")))) }}
---
{{- end }}
{{ include "plytale.deployment" (dict "root" . "component" "api" "values" .Values.api "args" (list "serve" "--fleet") "settings" (dict "api" (dict "listen" "0.0.0.0:8080")) "drains" 25) }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "plytale.metadata" (list . "api") | nindent 2 }}
spec:
  type: {{ .Values.api.service.type }}
  selector:
    {{- include "plytale.selector" (list . "api") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.api.service.port }}, targetPort: http}
{{- end }}
