{{/* A random value that upgrades keep. Takes (list $ COMPONENT KEY). */}}
{{- define "plytale.random" -}}
{{- $name := include "plytale.secret" (slice . 0 2) -}}
{{- lookup "v1" "Secret" (first .).Release.Namespace $name | dig "data" (last .) "" | b64dec | default (randAlphaNum 32) -}}
{{- end -}}

{{/* Takes (list $ COMPONENT DATA). It outlives the release, as the volumes that it unlocks do. */}}
{{- define "plytale.keptSecret" -}}
apiVersion: v1
kind: Secret
metadata:
  {{- include "plytale.metadata" (slice . 0 2) | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key, $value := last . }}
  {{ $key }}: {{ b64enc $value }}
  {{- end }}
{{- end -}}

{{/* One server and its Service. Takes a dict of root, component, ports and pod, and any `settings` that restart it. */}}
{{- define "plytale.server" -}}
{{- $self := list .root .component -}}
{{- $values := get .root.Values .component -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "plytale.metadata" $self | nindent 2 }}
spec:
  selector:
    {{- include "plytale.selector" $self | nindent 4 }}
  ports:
    {{- range $name, $port := .ports }}
    - {name: {{ $name }}, port: {{ $port }}}
    {{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "plytale.metadata" $self | nindent 2 }}
spec:
  serviceName: {{ include "plytale.name" .root }}-{{ .component }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "plytale.selector" $self | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "plytale.selector" $self | nindent 8 }}
      annotations: {checksum/settings: {{ .settings | default "" | sha256sum | quote }}}
    spec:
      {{- mergeOverwrite (include "plytale.restrictedPod" 999 | fromYaml) (fromYaml .pod) (deepCopy $values.pod) | toYaml | nindent 6 }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ $values.size }}}}
        {{- with $values.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
{{- end -}}
