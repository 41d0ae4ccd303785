{{- range $lane, $values := .Values.workers }}
{{- $args := list "worker" "--lane" $lane "--engines" (include "plytale.engines" (list $ $lane)) }}
---
{{ include "plytale.deployment" (dict "root" $ "component" (printf "worker-%s" $lane) "values" $values "args" $args "drains" (include "plytale.longestJob" $) "scaled" (include "plytale.scales" $)) }}
{{- end }}
