{{- if .Values.networkPolicy.enabled }}
{{- $own := list (dict "podSelector" (dict "matchLabels" (include "plytale.release" . | fromYaml))) }}
{{- $peers := .Values.networkPolicy }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "plytale.metadata" (list . "ingress") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "plytale.release" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- range $port, $from := dict "5672" $own "6379" $own "8080" $peers.apiFrom "9464" $peers.metricsFrom "15672" $peers.kedaFrom }}
    {{- /* A rule with no peers would let everyone in. */}}
    {{- if $from }}
    - ports: [{port: {{ $port }}}]
      from: {{ toJson $from }}
    {{- end }}
    {{- end }}
{{- end }}
