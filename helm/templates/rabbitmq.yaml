{{- define "plytale.rabbitmqPod" -}}
containers:
  - name: rabbitmq
    image: {{ quote .Values.rabbitmq.image }}
    env:
      - {name: RABBITMQ_DEFAULT_USER, value: plytale}
      {{- include "plytale.fromSecret" (list . "RABBITMQ_DEFAULT_PASS" "rabbitmq" "password") | indent 6 }}
    readinessProbe:
      tcpSocket: {port: 5672}
    resources: {{ toJson .Values.rabbitmq.resources }}
    {{- include "plytale.restrictedContainer" . | nindent 4 }}
    volumeMounts:
      {{- /* Erlang refuses a cookie that fsGroup has opened up, so only the data is kept. */}}
      - {name: home, mountPath: /var/lib/rabbitmq}
      - {name: data, mountPath: /var/lib/rabbitmq/mnesia}
      - {name: tmp, mountPath: /tmp}
      - {name: settings, mountPath: /etc/rabbitmq/conf.d/20-plytale.conf, subPath: plytale.conf}
volumes:
  - {name: home, emptyDir: {}}
  - {name: tmp, emptyDir: {}}
  - {name: settings, configMap: {name: {{ include "plytale.name" . }}-rabbitmq}}
{{- end -}}

{{- define "plytale.rabbitmqSettings" -}}
consumer_timeout = {{ include "plytale.consumerTimeout" . | mul 1000 }}
total_memory_available_override_value = {{ include "plytale.mebibytes" .Values.rabbitmq.resources.limits.memory | mul 1048576 }}
{{- /* The log is held in memory until it reaches this size, which by default is 512 MB. */}}
raft.wal_max_size_bytes = 64000000
{{- end -}}

{{- if .Values.rabbitmq.enabled }}
{{- $settings := include "plytale.rabbitmqSettings" . }}
{{- if not .Values.rabbitmq.existingSecret }}
{{- $password := include "plytale.random" (list . "rabbitmq" "password") }}
{{- /* KEDA reads it from another namespace. */}}
{{- $place := printf "plytale:%s@%s-rabbitmq.%s.svc" $password (include "plytale.name" .) .Release.Namespace }}
{{ include "plytale.keptSecret" (list . "rabbitmq" (dict "password" $password "url" (printf "amqp://%s:5672" $place) "managementUrl" (printf "http://%s:15672" $place))) }}
---
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "plytale.metadata" (list . "rabbitmq") | nindent 2 }}
data:
  plytale.conf: |
    {{- $settings | nindent 4 }}
---
{{ include "plytale.server" (dict "root" . "component" "rabbitmq" "ports" (dict "amqp" 5672 "management" 15672) "pod" (include "plytale.rabbitmqPod" .) "settings" $settings) }}
{{- end }}
