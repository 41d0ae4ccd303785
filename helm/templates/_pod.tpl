{{/* Settings as variables. Takes (list PREFIX TABLE). Kubernetes would expand a single $(…). */}}
{{- define "plytale.variables" -}}
{{- $prefix := first . -}}
{{- range $key, $value := last . -}}
{{- if kindIs "map" $value -}}
{{- include "plytale.variables" (list (printf "%s%s__" $prefix (upper $key)) $value) -}}
{{- else if not (kindIs "invalid" $value) }}
- name: {{ printf "%s%s" $prefix (upper $key) | quote }}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | replace "$" "$$" | quote }}
{{- end -}}
{{- end -}}
{{- end -}}

{{/* Takes (list $ VARIABLE COMPONENT KEY). */}}
{{- define "plytale.fromSecret" }}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef:
      name: {{ include "plytale.secret" (list (first .) (index . 2)) | quote }}
      key: {{ last . }}
{{- end -}}

{{/* The restricted Pod Security profile, for a user's id. */}}
{{- define "plytale.restrictedPod" -}}
automountServiceAccountToken: false
{{- /* A Service's link would be a PLYTALE_* variable, and an unknown one is an error. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ . }}
  runAsGroup: {{ . }}
  fsGroup: {{ . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end -}}

{{- define "plytale.restrictedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end -}}

{{/*
The pod of any role. Takes a dict of root, component, values and args, with `settings` for the role
alone. A role that `drains` for so many seconds is long-running, and has probes.
*/}}
{{- define "plytale.pod" -}}
metadata:
  labels:
    {{- include "plytale.selector" (list .root .component) | nindent 4 }}
spec:
  {{- mergeOverwrite (include "plytale.podSpec" . | fromYaml) (deepCopy .values.pod) | toYaml | nindent 2 }}
{{- end -}}

{{- define "plytale.podSpec" -}}
{{- $ := .root -}}
{{- $stores := not (hasPrefix "worker" .component) -}}
{{- $s3 := $.Values.store.s3 -}}
{{- $volumes := dict "tmp" (dict "emptyDir" dict) -}}
{{- /* With a named engine, a run is pinned to this image's, and not to the last worker's. */ -}}
{{- $settings := dict "engine" "stockfish" "fleet" (dict "window" (include "plytale.window" $) "namespace" "plytale") -}}
{{- $settings = mergeOverwrite $settings (deepCopy $.Values.settings) (.settings | default dict) -}}
{{- $_ := set $settings.fleet "consumer_timeout_seconds" (include "plytale.consumerTimeout" $) -}}
{{- if $stores -}}
{{- $_ = set $settings.fleet "store" ($s3.url | default "/store") -}}
{{- end -}}
{{- if and $stores (not $s3.url) -}}
{{- $claim := $.Values.store.volume.existingClaim | default (printf "%s-store" (include "plytale.name" $)) -}}
{{- $_ = set $volumes "store" (dict "persistentVolumeClaim" (dict "claimName" $claim)) -}}
{{- end -}}
{{- with $.Values.maia.volume -}}
{{- $_ = set $volumes "maia" . -}}
{{- $_ = set $settings "maia" "/maia" -}}
{{- end -}}
{{- with ($.Values.syzygy).volume -}}
{{- $_ = set $volumes "syzygy" . -}}
{{- $_ = set $settings "syzygy" "/syzygy" -}}
{{- end -}}
{{- if .drains -}}
{{- $_ = mergeOverwrite $settings (dict "fleet" (dict "drain_seconds" .drains) "telemetry" (dict "listen" "0.0.0.0:9464")) -}}
terminationGracePeriodSeconds: {{ add .drains 15 }}
{{- else -}}
restartPolicy: Never
{{- end }}
{{ include "plytale.restrictedPod" 10001 }}
imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
containers:
  - name: plytale
    image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
    imagePullPolicy: {{ $.Values.image.pullPolicy }}
    args: {{ toJson .args }}
    env:
      {{- include "plytale.variables" (list "PLYTALE_" $settings) | indent 6 }}
      {{- include "plytale.fromSecret" (list $ "PLYTALE_FLEET__BROKER" "rabbitmq" "url") | indent 6 }}
      {{- include "plytale.fromSecret" (list $ "PLYTALE_FLEET__REDIS" "redis" "url") | indent 6 }}
      {{- if eq .component "api" }}
      {{- include "plytale.fromSecret" (list $ "PLYTALE_API__TOKEN" "api" "token") | indent 6 }}
      {{- end }}
      {{- range $.Values.extraEnv }}
      - {{ toJson . }}
      {{- end }}
    {{- if and $stores $s3.url $s3.existingSecret }}
    envFrom:
      - secretRef: {name: {{ quote $s3.existingSecret }}}
    {{- end }}
    {{- if .drains }}
    ports:
      - {name: metrics, containerPort: 9464}
      {{- if eq .component "api" }}
      - {name: http, containerPort: 8080}
          {{- /* The Service sends it requests for a moment after it is told to stop. */}}
    lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
      {{- end }}
    livenessProbe:
      httpGet: {path: /healthz, port: metrics}
      timeoutSeconds: 5
      failureThreshold: 6
    readinessProbe:
      httpGet: {path: /readyz, port: metrics}
      timeoutSeconds: 5
    {{- end }}
    resources: {{ toJson .values.resources }}
    {{- include "plytale.restrictedContainer" . | nindent 4 }}
    volumeMounts:
      {{- range $name, $_ := $volumes }}
      - {name: {{ $name }}, mountPath: /{{ $name }}, readOnly: {{ has $name (list "maia" "syzygy") }}}
      {{- end }}
volumes:
  {{- range $name, $source := $volumes }}
  - {{ merge (dict "name" $name) $source | toJson }}
  {{- end }}
{{- end -}}

{{/* Takes what plytale.pod does. When it is `scaled`, an autoscaler owns the number of replicas. */}}
{{- define "plytale.deployment" -}}
{{- $self := list .root .component -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "plytale.metadata" $self | nindent 2 }}
spec:
  {{- if not .scaled }}
  replicas: {{ .values.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "plytale.selector" $self | nindent 6 }}
  template:
    {{- include "plytale.pod" . | nindent 4 }}
{{- if .root.Values.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "plytale.metadata" $self | nindent 2 }}
spec:
  maxUnavailable: 25%
  selector:
    matchLabels:
      {{- include "plytale.selector" $self | nindent 6 }}
{{- end }}
{{- end -}}
