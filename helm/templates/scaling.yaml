{{- if include "plytale.scales" . }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "plytale.metadata" (list . "queues") | nindent 2 }}
spec:
  secretTargetRef:
    - parameter: host
      name: {{ include "plytale.secret" (list . "rabbitmq") | quote }}
      key: managementUrl
{{- /* KEDA would take the virtual host from the end of `managementUrl`, which seldom has one. */}}
{{- $secret := lookup "v1" "Secret" .Release.Namespace (include "plytale.secret" (list . "rabbitmq")) }}
{{- $path := $secret | dig "data" "url" "" | b64dec | trim | urlParse | dig "path" "" }}
{{- $vhost := .Values.keda.vhost | default (trimPrefix "/" $path) }}
{{- range $lane, $values := .Values.workers }}
{{- if gt (int $values.minReplicas) (int $values.maxReplicas) }}
{{- fail (printf "workers.%s.minReplicas is more than its maxReplicas" $lane) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "plytale.metadata" (list $ (printf "worker-%s" $lane)) | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "plytale.name" $ }}-worker-{{ $lane }}
  minReplicaCount: {{ $values.minReplicas }}
  maxReplicaCount: {{ $values.maxReplicas }}
  pollingInterval: {{ $.Values.keda.pollingSeconds }}
  cooldownPeriod: {{ $.Values.keda.cooldownSeconds }}
  triggers:
    - type: rabbitmq
      authenticationRef:
        name: {{ include "plytale.name" $ }}-queues
      metadata:
        # Over AMQP the jobs in hand are not counted, and busy workers would be removed.
        protocol: http
        {{- with $vhost }}
        vhostName: {{ quote . }}
        {{- end }}
        excludeUnacknowledged: "false"
        mode: QueueLength
        value: {{ include "plytale.engines" (list $ $lane) | mul $values.jobsPerEngine | quote }}
        activationValue: "0"
        # A lane has a queue for each engine.
        useRegex: "true"
        operation: sum
        queueName: {{ printf "^%s[.]v1[.]jobs[.]%s[.]" (dig "fleet" "namespace" "plytale" $.Values.settings | replace "." "[.]") $lane | quote }}
{{- end }}
{{- end }}
