{{/* Short enough for the names that CronJobs and KEDA derive from it. */}}
{{- define "plytale.name" -}}
{{- $name := contains "plytale" .Release.Name | ternary .Release.Name (printf "%s-plytale" .Release.Name) -}}
{{- if gt (len $name) 38 -}}
{{- printf "%s-%s" ($name | trunc 31 | trimSuffix "-") ($name | sha256sum | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end -}}

{{- define "plytale.release" -}}
app.kubernetes.io/name: plytale
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* These take (list $ COMPONENT). */}}
{{- define "plytale.selector" -}}
{{ include "plytale.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "plytale.metadata" -}}
name: {{ include "plytale.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "plytale.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{- define "plytale.secret" -}}
{{- $values := get (first .).Values (last .) -}}
{{- if not (or $values.enabled $values.existingSecret) -}}
{{- fail (printf "%[1]s.existingSecret must name a Secret with the server's URL, as %[1]s.enabled is false" (last .)) -}}
{{- end -}}
{{- $values.existingSecret | default (printf "%s-%s" (include "plytale.name" (first .)) (last .)) -}}
{{- end -}}

{{/* Empty unless KEDA scales the workers. */}}
{{- define "plytale.scales" -}}
{{- $wanted := toString .Values.keda.enabled -}}
{{- if or (eq $wanted "true") (and (eq $wanted "auto") (.Capabilities.APIVersions.Has "keda.sh/v1alpha1")) -}}
yes
{{- end -}}
{{- end -}}
